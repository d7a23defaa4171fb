#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/figure_model.h"

namespace stoker {

std::vector<FigureColumn> rankingColumns();
FigureRow rankingRow(const Advice& advice, const Option& option, bool compared, bool withReasons);

/// Why it lost and each part of the goal that it misses, each said once.
QString reasonsAgainst(const Option& option);

} // namespace stoker
