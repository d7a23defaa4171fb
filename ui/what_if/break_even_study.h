#pragma once

#include "core/analysis/what_if/break_even.h"
#include "ui/what_if/study.h"

namespace stoker {

class BreakEvenChart;
class FigureTable;

/// How far each of the main inputs can move before another approach wins.
class BreakEvenStudy : public Study {
    Q_OBJECT

public:
    explicit BreakEvenStudy(Workbench& workbench);
    void draw() override;

protected:
    Result<Work> plan(const Baseline& baseline) override;
    void forget() override { all_.clear(); }

private:
    void conclude(const std::vector<BreakEvens>& all);

    BreakEvenChart* chart_;
    FigureTable* table_;
    QWidget* tableCard_;
    std::vector<BreakEvens> all_;
};

} // namespace stoker
