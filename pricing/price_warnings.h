#pragma once

#include "core/any_kind/any_advice.h"
#include "core/evaluation/deciding_prices.h"

#include <optional>
#include <string>
#include <string_view>

namespace stoker::pricing {

/// Why a price cannot be fully trusted: "recalled", "inferred", "stale" after a year, or "misdated" if it is
/// dated over a year ahead. Dates are YYYY-MM-DD.
std::optional<std::string_view> doubtAbout(const Provenance& provenance, std::string_view today);

/// Those that are in doubt.
std::vector<DecidingPrice> doubtfulPrices(std::vector<DecidingPrice> prices, std::string_view today);

/// A warning that names them, if there are any.
std::optional<std::string> priceWarning(std::vector<DecidingPrice> prices, std::string_view today);
/// The same for the prices that decide an option, or the leader if there is none of that id.
std::optional<std::string> priceWarning(AnyAdvice advice, std::string_view optionId, std::string_view today);

} // namespace stoker::pricing
