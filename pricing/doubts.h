#pragma once

#include "core/advice/cost.h"

#include <optional>
#include <string>
#include <string_view>

namespace stoker {

/// Why a price cannot be fully trusted: "recalled", "inferred" or, after a year, "stale". Dates are
/// YYYY-MM-DD.
std::optional<std::string_view> doubtAbout(const Provenance& provenance, std::string_view today);

/// A warning if doubtful prices make up a dollar and 1 % of the total, or more. Less cannot mislead, and a
/// warning that is always there is never read.
std::optional<std::string> priceDoubts(const Cost& cost, std::string_view today);

} // namespace stoker
