#pragma once

#include "core/analysis/what_if/influence.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// The total, or the time, that each doubtful figure gives at its two ends; the widest swing on top.
class TornadoChart : public ChartView {
    Q_OBJECT

public:
    TornadoChart();
    void present(const Influences& influences, bool byTime);

    /// "$18,500" or "41.2 h"
    static QString figureText(const Contender& contender, bool byTime);
    static QString influenceTitle(const Influence& influence);
    static QString kindTitle(Influence::Kind kind);

private:
    void plotRow(const Influence& influence, double present, double level, bool byTime);
};

} // namespace stoker
