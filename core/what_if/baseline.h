#pragma once

#include "core/training/quick_advice.h"
#include "core/what_if/axis.h"

#include <span>

namespace stoker::what_if {

struct Variation {
    const Input* input = nullptr;
    Value value;
};

/// The scenario that every what-if starts from. The catalogue and the prices must outlive it. Several
/// threads may use one at once.
class Baseline {
public:
    static Result<Baseline> of(Scenario scenario, const Catalog& catalog, const PriceBook& prices);

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// Only for a training scenario, as are `variables`, `current` and `usualRange`.
    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
    [[nodiscard]] const PriceBook& prices() const { return *prices_; }

    /// The numeric inputs that mean something for this job, in the order of the reference.
    [[nodiscard]] std::vector<const Input*> variables() const;
    /// Entered, assumed or derived; empty if the job has none, as with a deadline that is not set.
    [[nodiscard]] std::optional<Value> current(const Input& input) const;
    /// Ends for a sweep that are worth a first look. They enclose the current value.
    [[nodiscard]] Range<Value> usualRange(const Input& input) const;

    /// The scenario as it would be after typing the values into their fields. A mean file size keeps the
    /// shape of the distribution.
    [[nodiscard]] Scenario with(std::span<const Variation> variations) const;
    [[nodiscard]] Result<training::QuickAdvice>
    quickAdviceWith(std::span<const Variation> variations, training::Interest interest,
                    training::SizingMemory* memory = nullptr) const;

private:
    Baseline(Scenario scenario, Job job, const Catalog& catalog, const PriceBook& prices);

    Scenario scenario_;
    Job job_;
    const Catalog* catalog_;
    const PriceBook* prices_;
};

} // namespace stoker::what_if
