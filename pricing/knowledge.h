#pragma once

#include "core/catalog/catalog.h"
#include "core/catalog/price_book.h"
#include "pricing/locations.h"

#include <string>
#include <vector>

namespace stoker {

struct PriceVersion;

/// All that advice rests on besides the scenario.
struct Knowledge {
    Catalog catalog; ///< The bundled one, with whatever packs have changed.
    PriceBook prices;
    std::vector<std::string> warnings; ///< Whole sentences, to be shown beside any result.
};

/// Loads the prices in force, creating the store on first start. If the store cannot be used it gives the
/// bundled prices and a warning, so it fails only in a broken build. Needs a QCoreApplication.
Result<Knowledge> loadKnowledge(const PriceLocations& locations = PriceLocations::standard());

/// What Stoker would know with this version in force.
Result<Knowledge> knowledgeOf(PriceVersion version);

} // namespace stoker
