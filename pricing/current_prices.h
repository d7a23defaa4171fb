#pragma once

#include "pricing/locations.h"
#include "pricing/store/price_store.h"

namespace stoker {

struct CurrentPrices {
    PriceVersion version;
    std::vector<std::string> warnings;
};

/// The version in force, or the bundled prices and a warning if the store cannot be used.
Result<CurrentPrices> loadCurrentPrices(const PriceLocations& locations);

} // namespace stoker
