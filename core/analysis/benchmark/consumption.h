#pragma once

#include "core/analysis/benchmark/workload.h"
#include "core/catalog/catalog.h"

namespace stoker {

/// What the accelerators of a training case and their loader do with each operation.
struct Consumption {
    Bytes sampleSize;
    Frequency pace = Frequency::unlimited(); ///< Operations that the accelerators take when never starved.
    Leg decoding;
};

Consumption consumptionOf(const Benchmark& benchmark, const Workload& work, const Instance& node,
                          const Catalog& catalog, const Facts& facts);

} // namespace stoker
