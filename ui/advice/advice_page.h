#pragma once

#include "ui/results/result_page.h"

class QToolButton;

namespace stoker {

class SideBySide;
class CostChartCard;
class FindingsCard;
class Label;
class Ranking;
class RuledOutCard;
class RunChart;
class TierDiagram;
class TileRow;

/// The answer first, then the ranking that it comes from.
class AdvicePage : public ResultPage {
    Q_OBJECT

public:
    explicit AdvicePage(Workbench& workbench);
    void present(const Advice& advice, const Option& selected) override;

private:
    Label* headline_;
    Label* subline_;
    QToolButton* warningsLink_;
    TileRow* tiles_;
    TierDiagram* tiers_;
    SideBySide* comparison_;
    Ranking* ranking_;
    CostChartCard* costs_;
    RunChart* utilization_;
    FindingsCard* findings_;
    RuledOutCard* ruledOut_;
};

} // namespace stoker
