#pragma once

#include "core/analysis/calibration/calibration.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace stoker {

class FigureTable;
class Label;
class Workbench;

/// Previews what a measurement changes in the selected option, and applies that as one edit.
class CalibrationDialog : public QDialog {
    Q_OBJECT

public:
    /// Does nothing unless the advice is current and has an option.
    static void openFor(Workbench& workbench, QWidget* parent);

    void accept() override;

private:
    CalibrationDialog(Workbench& workbench, QWidget* parent);
    QLayout* buildForm();
    QWidget* buildPreview();
    void chooseResultFile();
    [[nodiscard]] Result<Observation> observation() const;
    void refresh();
    void present(const Calibration& calibration);

    Workbench* workbench_;
    MeasuredLayout measured_;
    std::optional<Calibration> calibration_;
    QLineEdit* epochTime_;
    QCheckBox* firstEpoch_;
    QLineEdit* resultFile_;
    Label* verdict_;
    FigureTable* comparison_;
    FigureTable* remedies_;
    Label* notes_;
    QWidget* preview_;
    QPushButton* apply_ = nullptr;
};

} // namespace stoker
