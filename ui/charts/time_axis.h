#pragma once

#include "core/advice/advice.h"
#include "ui/charts/chart_scale.h"

// A run laid out along a time axis.
namespace stoker {

/// A phase at its place in the run.
struct RunStep {
    Phase phase;
    Duration start;
    Duration end;
    double gpuUtilization = 0; ///< With its share of the pauses.
};

/// Pauses are listed as one phase but fall all through the epochs, so those are stretched instead.
std::vector<RunStep> stepsOfRun(const Option& option, bool rentedOnly);

struct TimeAxis {
    Duration unit = units::hour;
    ChartScale scale;
};
TimeAxis timeAxisUpTo(Duration longest, int ticks);

} // namespace stoker
