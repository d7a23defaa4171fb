#pragma once

#include "core/analysis/what_if/break_even.h"

namespace stoker {

/// One row a cell: the inputs, then the leader's figures.
std::string sweepCsv(const Sweep& swept);
std::string sweepJson(const Sweep& swept, std::span<const Reign> reigns, const PriceBook& prices);

} // namespace stoker
