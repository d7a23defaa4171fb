#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// From p50 to p99 for each of the leading options, with the goal's limit if it has one.
class LatencyChart : public ChartView {
    Q_OBJECT

public:
    LatencyChart() : ChartView("latencyChart") {}
    void present(const Advice& advice, const Option& selected);
};

} // namespace stoker
