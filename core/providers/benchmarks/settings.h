#pragma once

#include "core/providers/aws/terms.h"
#include "core/providers/benchmarks/case.h"
#include "core/storage/service.h"

namespace stoker::benchmarks {

/// The system that a case describes under `storage`, `origin` or `destination`. What it leaves out is filled
/// in as for a layout; what it states stands, even if AWS would no longer sell it.
Result<StorageSystem> storeOfBenchmark(const Values& described, const Benchmark& benchmark, Contents contents,
                                       const Client* client, const Instance& node, const Facts& facts);

} // namespace stoker::benchmarks
