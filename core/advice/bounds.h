#pragma once

#include "core/advice/score.h"

namespace stoker {

/// A site under one lifetime, if the GPUs never waited for it.
struct Floor {
    Score score;
    Duration unrented; ///< Creating, loading and deleting.
};

/// Scores that a layout cannot beat, at a small part of the cost of evaluating it.
class Bounds {
public:
    explicit Bounds(const Context& context);

    /// The site may still be empty; the floor is then lower by its loading.
    [[nodiscard]] Floor floorOf(const Site& site, const Layout& layout);
    /// For anything on that floor whose GPUs are rented for at least `rented`, or for one design.
    [[nodiscard]] Score scoreAfter(Duration rented, const Floor& floor) const;
    [[nodiscard]] Score scoreAfter(Duration rented, const Floor& floor, const Design& design) const;

private:
    /// Only its total is set.
    [[nodiscard]] KnownCost leastCost(const Site& site, const Layout& layout, Duration elapsed);
    [[nodiscard]] Duration billedFor(Duration rented) const;

    const Context* context_;
    Duration fastestRun_;
    Money perHour_;        ///< Of all nodes in all runs.
    Duration billingStep_; ///< Of a Capacity Block; otherwise zero.
    std::map<std::shared_ptr<const Origin>, KnownCost> origins_;
};

} // namespace stoker
