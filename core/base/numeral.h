#pragma once

#include "core/base/error.h"

#include <string>
#include <string_view>

namespace stoker {

/// A typed number, kept in decimal so that "0.1 MB" is exactly 100,000 bytes.
struct Numeral {
    std::string digits; ///< Such as "-1200.5": no grouping, and a point for the decimal mark.
    int exponent = 0;
    std::string_view rest; ///< What follows the number, trimmed.

    /// The number × 10^`shift`, as "1200.5e3".
    [[nodiscard]] std::string scientific(int shift) const;
    /// The number × 10^`shift`; infinite if no double holds it.
    [[nodiscard]] double value(int shift) const;
};

/// Reads the number that `text` starts with, however its digits are grouped. `example` shows the user
/// what is wanted if there is none.
Result<Numeral> readNumeral(std::string_view text, std::string_view example);

} // namespace stoker
