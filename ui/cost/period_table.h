#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/figure_model.h"

namespace stoker {

/// The periods that budgets are made in, as every report has them.
std::vector<FigureColumn> costPeriodColumns();
std::vector<FigureRow> costPeriodRows(const Advice& advice, const Option& option);

} // namespace stoker
