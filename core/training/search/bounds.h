#pragma once

#include "core/training/decision/score.h"

namespace stoker::training {

/// The best that storage could do under one lifetime, if the GPUs never waited for it.
struct LowerBound {
    Score score;
    Duration unrented; ///< Creating, loading and deleting.
    Money work;
    Money loss; ///< If the system turns out unfit.
    Grade byObjections = Grade::MeetsGoal;
};

/// Scores that a layout cannot beat, at a small part of the cost of evaluating it.
class Bounds {
public:
    explicit Bounds(const Context& context);

    /// The storage may still be empty; the bound is then lower by its loading.
    [[nodiscard]] LowerBound lowerBoundOf(const ProvisionedStorage& provisioned, const Layout& layout);
    /// For anything under that bound whose GPUs are rented for at least `rented`, or for one layout.
    [[nodiscard]] Score scoreAfter(Duration rented, const LowerBound& lowerBound) const;
    [[nodiscard]] Score scoreAfter(Duration rented, const LowerBound& lowerBound,
                                   const EvaluationInputs& inputs) const;

    /// What the layout's client and cache add to any of those but the last.
    [[nodiscard]] Money accessCostOf(const StorageSystem& store, const Layout& layout) const;

private:
    /// Only its total is set.
    [[nodiscard]] KnownCost leastCost(const ProvisionedStorage& provisioned, const Layout& layout,
                                      Duration elapsed);

    const Context* context_;
    Duration fastestRun_;
    Money perHour_; ///< What one more hour of every run adds to the bill, at least.
    Money delayPerHour_;
    std::map<std::shared_ptr<const DurableCopies>, KnownCost> copiesCosts_;
};

} // namespace stoker::training
