#pragma once

#include "core/advice/advice.h"
#include "core/advice/run.h"

namespace stoker {

/// How busy everything on the read path is in the last epoch, busiest first.
std::vector<ResourceUse> resourcesOf(const Design& design, const Run& run);

/// The chain from the durable copy to the GPUs.
std::vector<Tier> tiersOf(const Design& design, const Run& run);

} // namespace stoker
