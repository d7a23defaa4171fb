#pragma once

#include "core/analysis/what_if/break_even.h"
#include "ui/charts/chart_view.h"
#include "ui/what_if/growing_sweep.h"

namespace stoker {

class InputScale;

/// A line for each of the leading services over one input, under a band that says which approach wins where.
/// A spot's id is the number of its step.
class SweepChart : public ChartView {
    Q_OBJECT

public:
    enum class Measure : std::uint8_t { AgainstWinner, StorageCost, Total, Time, GpuUtilization };
    static QString titleOf(Measure measure);

    SweepChart();
    void present(const GrowingSweep& growing, std::span<const Reign> reigns, const std::optional<Value>& now,
                 Measure measure);

private:
    void plotReigns(std::span<const Reign> reigns, const InputScale& scale, Range<double> band);
    void addSteps(const GrowingSweep& growing, const InputScale& scale, Range<double> height);
};

} // namespace stoker
