#pragma once

#include "core/catalog/catalog.h"
#include "core/evaluation/evidence.h"
#include "core/providers/benchmarks/case.h"

namespace stoker::benchmarks {

struct Prediction {
    double low = 0;
    double likely = 0;
    double high = 0;
    Limit bottleneck = Limit::Latency;
    TimeBasis basis;
    bool calibrated = false;          ///< Published measurements cover its service, client and operation.
    std::vector<std::string> guessed; ///< The deciding keys that the case leaves out.
};

MeasuredPath pathOf(const Benchmark& benchmark);

/// The likely value of the benchmark's metric alone, which is quicker.
Result<double> likelyValueOf(const Benchmark& benchmark, const Catalog& catalog);

/// With a range that is meant to hold the measurement four times in five.
Result<Prediction> predict(const Benchmark& benchmark, const Catalog& catalog);

} // namespace stoker::benchmarks
