#pragma once

#include <string>
#include <string_view>

namespace stoker {

/// A file in UTF-8 or UTF-16 as UTF-8 with no byte-order mark. UTF-16 without a mark is known by the zero
/// half of an ASCII first character. What is damaged comes out as invalid UTF-8, for the caller to report.
std::string decodedAsUtf8(std::string_view bytes);

} // namespace stoker
