#pragma once

#include "core/catalog/catalog.h"

#include <string>

// The catalogue's lists as plain-text tables.
namespace stoker {

std::string instancesText(const Catalog& catalog);
std::string profilesText(const Catalog& catalog);
std::string datasetsText(const Catalog& catalog);

} // namespace stoker
