#include "pricing/knowledge.h"

#include "pricing/current_prices.h"

namespace stoker {

Result<Knowledge> loadKnowledge(const PriceLocations& locations) {
    auto catalog = bundledCatalog();
    if (!catalog) {
        return failure(catalog);
    }
    auto current = loadCurrentPrices(locations);
    if (!current) {
        return failure(current);
    }
    auto& [name, content] = current->version;
    return Knowledge{std::move(*catalog),
                     pricesInForce(name, std::move(content.listPrices), content.negotiated),
                     std::move(current->warnings)};
}

} // namespace stoker
