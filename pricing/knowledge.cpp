#include "pricing/knowledge.h"

#include "pricing/current_prices.h"
#include "pricing/pack/catalog_changes.h"

namespace stoker {

Result<Knowledge> knowledgeOf(PriceVersion version) {
    return bundledCatalog().map([&](Catalog&& catalog) {
        std::vector<std::string> warnings;
        for (const Error& problem : applyCatalogChanges(version.content.catalog, catalog)) {
            warnings.push_back("A price pack's change is left out. " + problem.text());
        }
        return Knowledge{
            std::move(catalog),
            pricesInForce(version.name, std::move(version.content.listPrices), version.content.negotiated),
            std::move(warnings)};
    });
}

Result<Knowledge> loadKnowledge(const PriceLocations& locations) {
    auto current = loadCurrentPrices(locations);
    if (!current) {
        return failure(current);
    }
    auto knowledge = knowledgeOf(std::move(current->version));
    if (knowledge) {
        knowledge->warnings.insert(knowledge->warnings.begin(), current->warnings.begin(),
                                   current->warnings.end());
    }
    return knowledge;
}

} // namespace stoker
