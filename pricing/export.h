#pragma once

#include "core/base/error.h"
#include "pricing/price_set.h"

// Paths are UTF-8. Files are replaced in one step.
namespace stoker {

/// The list prices and overrides, of one region if it is named: JSON if the path ends so, else CSV.
Result<> exportTable(const PriceSet& content, const std::string& path, const std::string& region = {});
Result<> exportPack(const PriceSet& content, const std::string& path);

} // namespace stoker
