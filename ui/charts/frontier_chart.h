#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// The priced options near the best, by time and cost, with a line through those that nothing beats on both.
/// A spot's id is its option's.
class FrontierChart : public ChartView {
    Q_OBJECT

public:
    FrontierChart();
    void present(const Advice& advice, const Option& selected);

private:
    void labelOptions(const Advice& advice, const std::vector<const Option*>& shown, const Option& selected);
};

} // namespace stoker
