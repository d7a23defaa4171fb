#include "core/storage/service.h"

#include "core/base/format.h"

#include <fmt/format.h>

namespace stoker::inline storage {

void checkConnections(std::vector<Finding>& findings, double needed, double most, std::string_view remedy) {
    if (needed > most) {
        findings.push_back(
            {"connections", Severity::Warning,
             fmt::format("The nodes would open {} connections, and one file system takes at most {}.",
                         formatWhole(needed), formatWhole(most)),
             std::string(remedy)});
    }
}

void checkHeadroom(std::vector<Finding>& findings, Bytes stored, Bytes capacity, double headroom) {
    constexpr double rounding = 1e-6;
    if (stored / capacity > 1 - headroom + rounding) {
        findings.push_back({"headroom", Severity::Warning,
                            fmt::format("The data and checkpoints fill {} of the usable space. Above {}, "
                                        "writes can slow down or fail.",
                                        formatPercent(stored / capacity), formatPercent(1 - headroom)),
                            "Order more capacity, or keep fewer checkpoints."});
    }
}

Meter ownPriceMeter(const StorageSystem& store, std::string_view item, std::string_view unit,
                    std::string_view key, double quantity) {
    return {.service = store.service->id(),
            .item = item,
            .quantity = quantity,
            .ownUnit = unit,
            .ownPrice = store.settings.get<Money>(key)};
}

void checkQuotas(std::vector<Finding>& findings, std::span<const QuotaUse> uses, std::string_view remedy) {
    for (const auto& [what, ordered, quota, unit] : uses) {
        if (ordered > quota) {
            findings.push_back({"quota", Severity::Warning,
                                fmt::format("{0} {2} of {3} can be ordered, but is above an account's "
                                            "default quota of {1} {2} in a region.",
                                            formatWhole(ordered), formatWhole(quota), unit, what),
                                std::string(remedy)});
        }
    }
}

} // namespace stoker::inline storage
