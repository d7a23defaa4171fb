#pragma once

#include "pricing/aws/product.h"
#include "pricing/import/price_file.h"

#include <vector>

namespace stoker {

/// When, and as what, AWS published a product.
struct AwsEdition {
    std::string offerCode;
    std::string version;
    std::string publicationDate;
};

/// A product that prices something of ours, with its rates.
struct AwsListing {
    std::vector<Price> items; ///< From `matchProduct`.
    bool plainOperation = true;
    std::vector<AwsRate> rates;
    AwsEdition edition;
};

/// Turns the listings' rates into prices in our units, and adds them to `file`. Throws Refusal.
void addListedPrices(const std::vector<AwsListing>& listings, PriceFile& file);

} // namespace stoker
