#pragma once

#include "core/analysis/what_if/break_even.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// A band for each input, cut at its break-evens, with the present value marked.
class BreakEvenChart : public ChartView {
    Q_OBJECT

public:
    BreakEvenChart();
    void present(std::span<const BreakEvens> all, const Baseline& baseline);

private:
    void plotBand(const BreakEvens& breakEvens, const std::optional<Value>& now, double level);
};

} // namespace stoker
