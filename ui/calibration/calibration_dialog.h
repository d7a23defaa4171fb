#pragma once

#include "core/analysis/calibration/calibration.h"
#include "ui/state/latest_task.h"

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

    /// Whether the preview still has to catch up with what was entered.
    [[nodiscard]] bool isBusy() const { return task_.isBusy(); }
    void accept() override;

private:
    CalibrationDialog(Workbench& workbench, QWidget* parent);
    QLayout* buildForm();
    QWidget* buildPreview();
    void chooseResultFile();
    void refresh();
    void receive(const Result<Calibration>& outcome);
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
    LatestTask task_;
};

} // namespace stoker
