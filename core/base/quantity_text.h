#pragma once

#include "core/base/error.h"
#include "core/base/money.h"
#include "core/base/units.h"

#include <string>
#include <string_view>

// Quantities as people type them. An error says what is wrong and how to write it; the caller adds the place.
namespace stoker {

Result<Bytes> parseBytes(std::string_view text);       ///< "20 TB", "20tb", "1,200 GiB"
Result<ByteRate> parseRate(std::string_view text);     ///< "250 MB/s", "10 Gbps"
Result<Duration> parseDuration(std::string_view text); ///< "21 ms", "30 min", "2 h", "90 days"
Result<double> parseNumber(std::string_view text);     ///< "64", "1,281,167", "1.2e6", "1.2M"
Result<double> parseShare(std::string_view text);      ///< "0.9", "90 %"
Result<Money> parseMoney(std::string_view text);       ///< "55.04", "$1,200", "50k USD"

/// Text that parses back to exactly the same value: in `unit` ("GiB") when that is exact, else in the
/// unit that gives the shortest text.
std::string exactText(Bytes size, std::string_view unit = {});
std::string exactText(ByteRate rate, std::string_view unit = {});
std::string exactText(Duration time, std::string_view unit = {});
std::string exactText(double number);

} // namespace stoker
