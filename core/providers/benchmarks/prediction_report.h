#pragma once

#include "core/providers/benchmarks/accuracy.h"

namespace stoker::benchmarks {

std::string predictionsJson(std::span<const PredictedCase> cases);
std::string predictionsText(std::span<const PredictedCase> cases);

/// "1.49 GB/s", "27.8 ms", "59,000/s"
std::string formatMetric(Metric metric, double value);
/// "+12 %", "−3.5 %": by how much a prediction misses.
std::string formatMiss(double ratio);

} // namespace stoker::benchmarks
