#pragma once

#include "core/base/error.h"

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace stoker {

/// Parses JSON as people and editors save it: with a byte-order mark, in UTF-16, with comments or with
/// trailing commas. A repeated key is an error, since one of its values would be lost.
Result<nlohmann::ordered_json> parseTolerantJson(std::string_view bytes);

} // namespace stoker
