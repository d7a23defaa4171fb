#pragma once

#include "core/advice/advice.h"

#include <optional>
#include <string>

namespace stoker {

/// An advice with everything that gave it. All four must outlive this.
struct Basis {
    const Scenario& scenario;
    const Advice& advice;
    const Catalog& catalog;
    const PriceBook& prices;
};

/// One layout and its results.
struct PricedLayout {
    std::string id;
    std::string name;
    std::string sentence;
    Layout layout;
    Cost cost;
    Range<Money> totalRange;
    Duration run;
    Duration elapsed;
    Range<Duration> elapsedRange;
    double gpuUtilization = 0;

    [[nodiscard]] std::optional<Money> total() const {
        return cost.totals ? std::optional(cost.totals->total) : std::nullopt;
    }
};

/// The recommended option.
struct Winner {
    std::string id;
    std::string name;
    Layout layout;
    Money total;
};

/// A chosen layout at one moment, with the three things that its figures follow from.
struct Snapshot {
    PricedLayout chosen;
    std::optional<Winner> winner; ///< Empty if nothing met the goal.
    Scenario workload;            ///< Without a sign-off.
    PriceBook prices;             ///< Only those that the chosen layout uses.
    std::string model;
    bool frozen = false; ///< From a sign-off. Otherwise it is of the prices and the model in force.
};

Snapshot snapshotOf(const Basis& basis, const Option& option);

/// The scenario as it would be had it never been signed off.
Scenario withoutSignOff(Scenario scenario);

} // namespace stoker
