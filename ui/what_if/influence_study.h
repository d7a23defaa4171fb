#pragma once

#include "core/analysis/what_if/influence.h"
#include "ui/what_if/study.h"

namespace stoker {

class FigureTable;
class TornadoChart;

/// Which of the figures that the answer rests on moves it most, and which would change the winner.
class InfluenceStudy : public Study {
    Q_OBJECT

public:
    explicit InfluenceStudy(Workbench& workbench);
    void draw() override;

protected:
    Result<Work> plan(const Baseline& baseline) override;
    void forget() override { influences_.reset(); }

private:
    void conclude(const Result<Influences>& influences);
    [[nodiscard]] bool isByTime() const;

    TornadoChart* chart_;
    FigureTable* table_;
    QWidget* tableCard_;
    std::optional<Influences> influences_;
};

} // namespace stoker
