#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/figure_model.h"

namespace stoker {

std::vector<FigureColumn> comparisonColumns(const Advice& advice, const std::vector<const Option*>& options);
/// Differences are from the first option.
std::vector<FigureRow> comparisonRows(const std::vector<const Option*>& options);

} // namespace stoker
