#pragma once

#include "ui/charts/chart_view.h"
#include "ui/what_if/growing_sweep.h"

namespace stoker {

/// The winner at each pair of values: the first input across, the second up. A spot's id is its cell's
/// number.
class WinnerMap : public ChartView {
    Q_OBJECT

public:
    WinnerMap();
    void present(const GrowingSweep& growing, const Baseline& baseline, std::optional<std::size_t> picked);

private:
    void labelRegions(const GrowingSweep& growing);
    void markPresent(const Sweep& sweep, const Baseline& baseline);
};

} // namespace stoker
