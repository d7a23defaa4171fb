#pragma once

#include "ui/results/result_page.h"

namespace stoker {

class CostChartCard;
class FigureTable;
class FrontierChart;
class Label;
class TileRow;

/// Every dollar of the total: its lines, their prices' sources, and the sum that they make.
class CostPage : public ResultPage {
    Q_OBJECT

public:
    explicit CostPage(Workbench& workbench);
    void present(const Advice& advice, const Option& selected) override;

private:
    TileRow* tiles_;
    FigureTable* periods_;
    CostChartCard* stacks_;
    FigureTable* sum_;
    Label* monthsNote_;
    FrontierChart* frontier_;
    FigureTable* lines_;
};

} // namespace stoker
