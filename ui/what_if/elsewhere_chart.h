#pragma once

#include "core/analysis/what_if/elsewhere.h"
#include "ui/charts/chart_view.h"

namespace stoker {

/// A bar for the total of each priced alternative, against the present one. A spot's id is its index.
class ElsewhereChart : public ChartView {
    Q_OBJECT

public:
    explicit ElsewhereChart(const QString& objectName);
    void present(std::span<const Alternative> alternatives);
};

/// Null if nothing can be built there.
inline const Contender* leaderOf(const Alternative& alternative) {
    return alternative.outcome ? alternative.outcome->leader() : nullptr;
}

inline std::optional<Money> totalOf(const Alternative& alternative) {
    const Contender* leader = leaderOf(alternative);
    return leader != nullptr ? leader->total : std::nullopt;
}

} // namespace stoker
