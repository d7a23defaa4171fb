#pragma once

#include "pricing/locations.h"
#include "pricing/store/price_store.h"

namespace stoker {

struct CurrentPrices {
    PriceVersion version;
    std::vector<std::string> warnings;
};

/// The version in force, after taking up a site pack that this user has not had yet. If the store cannot be
/// used: the bundled prices, with the site pack laid over them, and a warning.
Result<CurrentPrices> loadCurrentPrices(const PriceLocations& locations);

/// The store, for changing: the site pack is taken up first, so that it never lands on top of the change.
Result<PriceStore> openPriceStore(const PriceLocations& locations);

} // namespace stoker
