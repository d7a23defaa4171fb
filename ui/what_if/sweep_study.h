#pragma once

#include "core/analysis/what_if/break_even.h"
#include "ui/what_if/growing_sweep.h"
#include "ui/what_if/study.h"

class QComboBox;

namespace stoker {

class AxisPicker;
class FigureTable;
class SweepChart;

/// Any numeric input over a range, and the break-evens on the way.
class SweepStudy : public Study {
    Q_OBJECT

public:
    explicit SweepStudy(Workbench& workbench);
    void draw() override;

protected:
    Result<Work> plan(const Baseline& baseline) override;
    void forget() override;

private:
    void conclude(const std::vector<Reign>& reigns);
    void offerStep(const QString& step);

    AxisPicker* axis_;
    QComboBox* measure_;
    SweepChart* chart_;
    FigureTable* table_;
    QWidget* tableCard_;
    GrowingSweep growing_;
    std::vector<Reign> reigns_;
};

} // namespace stoker
