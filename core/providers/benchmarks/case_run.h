#pragma once

#include "core/model/phase.h"
#include "core/providers/benchmarks/case_setup.h"

namespace stoker::benchmarks {

/// How a case's work went.
struct CaseRun {
    Frequency rate;   ///< Of operations, from start to end.
    Duration latency; ///< The mean of one operation.
    Duration skew;    ///< By how much that exceeds the median.
    Limit limit = Limit::Latency;
    TimeBasis basis;
    Bytes sampleSize;
    std::vector<Phase> epochs; ///< Of a training case.
};

/// A training case goes the way of a scenario's job, and any other is one load or a copy.
Result<CaseRun> runCase(CaseSetup& setup);

} // namespace stoker::benchmarks
