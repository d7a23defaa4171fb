#pragma once

#include "core/analysis/benchmark/case.h"
#include "core/storage/service.h"

namespace stoker {

/// The system that a case describes under `storage`, `origin` or `destination`. What it leaves out is filled
/// in as for a layout; what it states stands, even if AWS would no longer sell it.
Result<Store> storeOfBenchmark(const Values& described, const Benchmark& benchmark, Contents contents,
                               Client client, const Instance& node, const Facts& facts);

} // namespace stoker
