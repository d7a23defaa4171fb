#pragma once

#include "core/training/advice.h"
#include "core/training/simulation/run.h"

namespace stoker::training {

/// How often a system loses files.
Frequency lossRateOf(const StorageSystem& store);

/// For how long the layout's own storage exists, over all runs.
Duration lifeOf(const EvaluationInputs& inputs, const Run& run);
/// That it loses files at least once in that time.
double chanceOfLoss(const EvaluationInputs& inputs, const Run& run);
/// A new system of a kind that nobody has measured may not do at all, and must then be replaced.
Money lossIfUnfit(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout,
                  Duration rented);
ExpectedLosses expectedLossesOf(const EvaluationInputs& inputs, const Run& run);

} // namespace stoker::training
