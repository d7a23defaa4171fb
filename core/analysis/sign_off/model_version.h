#pragma once

#include "core/catalog/catalog.h"

#include <string>
#include <string_view>

namespace stoker {

/// "0.1.0+3fa21c9e.77b0c12d": the release, a hash of the code that predicts and a hash of the catalogue's
/// figures. Nobody has to remember to raise it.
std::string modelVersion(const Catalog& catalog);

/// Defined by the build: see digest.cmake.
std::string_view equationsDigest();

} // namespace stoker
