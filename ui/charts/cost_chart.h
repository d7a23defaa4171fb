#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// One stacked bar for each option: what is paid for working GPUs, waiting GPUs, storage and access.
class CostChart : public ChartView {
    Q_OBJECT

public:
    explicit CostChart(const QString& objectName) : ChartView(objectName) {}

    /// Working GPUs cost every option the same and dwarf the rest, so they can be left out of the bars.
    void present(const Advice& advice, std::vector<const Option*> options, const Option& selected,
                 bool withWorkingGpus);

private:
    void plotStack(const Option& option, double level, Money leftOut, double axisEnd);
};

} // namespace stoker
