#pragma once

#include "pricing/import/price_file.h"

namespace stoker {

/// `prices` with the incoming ones merged in. A band replaces those that it overlaps, and the rest stay.
/// Refuses a negative price, a duplicate, and bands that overlap or leave a gap. `unstated` is the source
/// and date of a new figure that gives none of its own. `underneath` supplies the other bands of an item
/// that `prices` lacks.
Result<std::vector<Price>> mergePrices(std::span<const Price> prices, std::vector<IncomingPrice> incoming,
                                       const Provenance& unstated, std::span<const Price> underneath = {});

} // namespace stoker
