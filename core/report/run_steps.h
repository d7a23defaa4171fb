#pragma once

#include "core/advice/advice.h"

// A run laid out along a time axis, as the window and the report both chart it.
namespace stoker {

/// Whether the phase sums up stops that really fall all through the epochs.
bool isPause(const Phase& phase);

/// A phase at its place in the run.
struct RunStep {
    Phase phase;
    Duration start;
    Duration end;
    double gpuUtilization = 0; ///< With its share of the pauses.
};

/// Pauses get no step: the epochs are stretched instead.
std::vector<RunStep> stepsOfRun(const Option& option, bool rentedOnly);

/// Whose run to chart beside that of `shown`: today's, else the recommended one's. Null if neither differs.
const Option* optionToCompare(const Advice& advice, const Option& shown);

} // namespace stoker
