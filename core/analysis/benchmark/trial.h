#pragma once

#include "core/analysis/benchmark/case.h"
#include "core/catalog/catalog.h"
#include "core/model/limit.h"

namespace stoker {

/// A benchmark run once through the services and the solver.
struct Trial {
    double value = 0; ///< Of the benchmark's metric.
    Limit limit = Limit::Latency;
    double atGpuPace = 0; ///< The value if the accelerators never waited; zero where none set a pace.
};

Result<Trial> runTrial(const Benchmark& benchmark, const Catalog& catalog, Outlook outlook = Outlook::Likely);

} // namespace stoker
