#pragma once

#include "core/report/run_steps.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/time_axis.h"

namespace stoker {

/// One run from creating its storage to deleting it: how busy the GPUs are in each phase, and what happens
/// when.
class PhaseChart : public ChartView {
    Q_OBJECT

public:
    PhaseChart();
    void present(const Job& job, const Option& option);

private:
    void plotStep(const RunStep& step, double seam);
    void labelEvents(const std::vector<RunStep>& steps);
    void labelPhases(const std::vector<RunStep>& steps);
    void plotCheckpoints(const std::vector<RunStep>& steps, Duration every);

    TimeAxis time_;
    double top_ = 1; ///< Of the vertical axis.
};

} // namespace stoker
