#pragma once

#include "core/audit/audit.h"
#include "core/base/format.h"
#include "core/report/blocks/blocks.h"

#include <fmt/format.h>

namespace stoker::report {

inline constexpr std::size_t mostRowsShown = 200;
inline constexpr std::size_t mostInFull = 25;

double countOf(const auto& all) {
    return static_cast<double>(std::ranges::size(all));
}

inline std::string amountOrUnknown(const std::optional<Money>& amount) {
    return amount ? formatMoney(*amount) : "unknown";
}

inline std::string periodText(const importers::Period& period) {
    return period.isKnown() ? fmt::format("{} to {}", dayOf(period.from),
                                          dayOf(std::max(period.from, period.to - std::chrono::seconds(1))))
                            : "its period is unknown";
}

inline void append(ReportBlocks& blocks, ReportBlocks more) {
    std::ranges::move(more, std::back_inserter(blocks));
}

inline std::string restText(std::size_t all, std::size_t shown) {
    return all > shown ? fmt::format(" The workbook and the JSON have {} more.", all - shown) : "";
}

} // namespace stoker::report
