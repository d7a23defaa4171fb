#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/figure_model.h"

namespace stoker {

/// Per run, per month and once, each times how often it is paid; then the total.
std::vector<FigureColumn> costSumColumns();
std::vector<FigureRow> costSumRows(const Option& option);

/// Quantity × unit price = amount, with the price's source, under a subtotal for each time of payment.
std::vector<FigureColumn> costLineColumns();
std::vector<FigureRow> costLineRows(const Option& option);

} // namespace stoker
