#pragma once

#include "core/report/document/report_file.h"
#include "ui/report/prompts.h"
#include "ui/state/background_task.h"
#include "ui/widgets/dialog.h"

#include <atomic>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace stoker::ui {

class Label;
class OptionBox;
class Workbench;

/// Asks what the report should be, writes it off the UI thread, and says how that went.
class ExportDialog : public Dialog {
    Q_OBJECT

public:
    ExportDialog(Workbench& workbench, ReportPrompts prompts, QWidget* parent);
    ~ExportDialog() override;

    void accept() override;
    /// While a report is being written, this stops that first.
    void reject() override;

private:
    void buildForm();
    void refresh();
    [[nodiscard]] report::ReportFormat format() const;
    [[nodiscard]] QString suggestedPath() const;
    void startWriting(const QString& path);
    void finishWriting(const QString& path, const Result<std::vector<std::string>>& outcome);

    Workbench* workbench_;
    ReportPrompts prompts_;
    QWidget* fields_;
    QFormLayout* form_;
    QComboBox* format_;
    OptionBox* option_;
    QLineEdit* title_;
    QLineEdit* author_;
    QComboBox* paper_;
    QWidget* logoRow_;
    QLineEdit* logo_;
    Label* waiting_;
    Label* outcome_;
    QPushButton* open_;
    QPushButton* export_;
    QPushButton* close_ = nullptr;
    QString written_;

    bool closing_ = false;
    std::atomic<bool> cancelled_ = false;
    BackgroundTask task_;
};

} // namespace stoker::ui
