#pragma once

#include "ui/results/result_page.h"

namespace stoker {

class FigureTable;
class Label;
class LatencyChart;
class PhaseChart;
class RunChart;
class TileRow;

/// Where the time goes, and what holds the reads back.
class PerformancePage : public ResultPage {
    Q_OBJECT

public:
    explicit PerformancePage(Workbench& workbench);
    void present(const Advice& advice, const Option& selected) override;

private:
    TileRow* tiles_;
    PhaseChart* phases_;
    FigureTable* timeline_;
    Label* pausesNote_;
    FigureTable* resources_;
    RunChart* supply_;
    LatencyChart* latency_;
};

} // namespace stoker
