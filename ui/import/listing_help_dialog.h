#pragma once

#include "core/ingest/listing/athena_query.h"
#include "ui/state/errand.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace stoker {

class CodeView;
class Label;
struct ListingCommand;

/// The command that lists the user's data, or the Athena query that bins it. Accepted if they want to import.
class ListingHelpDialog : public QDialog {
    Q_OBJECT

public:
    /// With a `manifest`, it opens on the query for that inventory.
    ListingHelpDialog(const QString& manifest, std::function<QString()> chooseFile, QWidget* parent);

private:
    void buildForm();
    void refresh();
    void showCommand(const ListingCommand& command);
    void writeQuery();
    void showQuery(const Result<AthenaQuery>& query);

    std::function<QString()> chooseFile_;
    QFormLayout* form_;
    QComboBox* place_;
    Label* locationLabel_;
    QLineEdit* location_;
    QLineEdit* manifest_;
    QWidget* manifestRow_;
    QLineEdit* table_;
    QCheckBox* versions_;
    QLineEdit* prefix_;
    CodeView* code_;
    Label* note_;
    QPushButton* copy_;
    Errand manifestReading_;
};

} // namespace stoker
