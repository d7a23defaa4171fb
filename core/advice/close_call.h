#pragma once

#include "core/advice/ranges.h"

namespace stoker {

/// If the recommended option's range overlaps that of the best different design, says so, and names the one
/// measurement that moves the gap between them most.
void noteCloseCall(Advice& advice, const Context& context, const Outlooks& outlooks);

} // namespace stoker
