#pragma once

#include "core/analysis/calibration/specimen.h"

namespace stoker {

/// The job on the calibrated layout, and then each change to its client or loader that makes the epoch
/// faster than the one before. The measurement still holds under these, as it would not for shards.
std::vector<Remedy> remediesFor(const Specimen& calibrated, bool firstEpoch);

} // namespace stoker
