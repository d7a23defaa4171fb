#pragma once

#include "core/training/advice.h"
#include "core/training/quick_advice.h"

namespace stoker::training {

/// Advises again with each change of input that could help, and notes those that save enough to matter. Where
/// such an input was only assumed and decides the winner, it becomes a question too.
void addLevers(Advice& advice, const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
               SizingMemory& memory);

/// The scenario with the lever's value entered.
Scenario withLever(Scenario scenario, const Lever& lever);

} // namespace stoker::training
