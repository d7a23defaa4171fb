#include "pricing/current_prices.h"

#include "pricing/bundled_prices.h"

namespace stoker {

Result<CurrentPrices> loadCurrentPrices(const PriceLocations& locations) {
    auto stored =
        PriceStore::open(locations.storeFolder).and_then([](PriceStore store) { return store.current(); });
    if (stored) {
        return CurrentPrices{.version = std::move(*stored)};
    }
    return bundledPrices().map([&](const PriceBook& book) {
        return CurrentPrices{{book.version(), {.listPrices = {book.all().begin(), book.all().end()}}},
                             {stored.error().text() + " Meanwhile the bundled list prices are used."}};
    });
}

} // namespace stoker
