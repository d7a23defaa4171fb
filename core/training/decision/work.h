#pragma once

#include "core/billing/cost.h"
#include "core/evaluation/common_option.h"
#include "core/training/simulation/run.h"

namespace stoker::training {

/// The hours that people spend on a layout over all months, by step. What today's layout has done already is
/// left out.
struct Work {
    PerWorkStep hours;

    [[nodiscard]] double totalHours() const;
    [[nodiscard]] Money cost(const Usage& usage) const { return usage.engineerPerHour * totalHours(); }
};

Per perOf(WorkStep step);
PricedWork pricedWorkOf(const Work& work, const Usage& usage);

/// Whether the training code must be written for the layout's client or cache.
bool needsOwnLoader(const Layout& layout);

/// What the client and the cache add to the work on the storage.
Work accessWorkOf(const Job& job, const StorageSystem& store, const Layout& layout);
// Each includes the one before, so the first two bound the last from below.
Work storageWorkOf(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout);
Work layoutWorkOf(const EvaluationInputs& inputs);
Work workOf(const EvaluationInputs& inputs, const Run& run);

/// What slow runs cost beyond their bill: people wait, and reserved GPUs could have done other work.
Money delayPerHour(const Context& context);
double hoursOfDelay(const Context& context, Duration rented);
inline Money delayOf(const Context& context, Duration rented) {
    return delayPerHour(context) * hoursOfDelay(context, rented);
}

} // namespace stoker::training
