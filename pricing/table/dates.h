#pragma once

#include "core/base/error.h"

#include <optional>
#include <string>
#include <string_view>

namespace stoker {

/// The day of "2026-09-11" or "2026-09-11T12:44:25Z". Empty for anything else.
std::optional<std::string> isoDate(std::string_view text);

/// Reads a column of dates as spreadsheets write them. Whether 01/02/2026 is in January is settled by the
/// other dates of the column, and never guessed.
class DateColumn {
public:
    /// Call for every cell before reading any.
    void observe(std::string_view cell);
    /// As YYYY-MM-DD.
    [[nodiscard]] Result<std::string> read(std::string_view cell) const;

private:
    bool sawDayFirst_ = false;
    bool sawMonthFirst_ = false;
};

} // namespace stoker
