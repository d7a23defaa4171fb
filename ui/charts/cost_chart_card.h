#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_card.h"

namespace stoker {

class CostChart;

/// "Where the money goes" for the leading options, with the choice of showing the working GPUs.
class CostChartCard : public ChartCard {
    Q_OBJECT

public:
    CostChartCard(CostChart* chart, Workbench& workbench);
    void present(const Advice& advice, const Option& selected);

private:
    CostChart* costs_;
    QToolButton* whole_;
};

} // namespace stoker
