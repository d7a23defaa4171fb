#pragma once

#include "core/catalog/catalog.h"
#include "core/model/solver.h"
#include "core/providers/benchmarks/case.h"

// What a benchmark ran on, in the catalogue's terms.
namespace stoker::benchmarks {

/// The catalogue with the facts of the case's year and those that it states. Empty if it changes none.
std::optional<Catalog> catalogOfBenchmark(const Benchmark& benchmark, const Catalog& catalog);

/// The case's own figures; where it lacks one, that of its instance type if the catalogue has it.
Instance nodeOfBenchmark(const Benchmark& benchmark, const Catalog& catalog, const Facts& facts);

/// The case's word for its client. In a copy with a bucket at one end, the client of that end.
std::string_view objectClientOf(const Benchmark& benchmark);
bool isCopyTool(std::string_view client);
bool isBucket(const Values& storage);
bool isBlockDevice(const Values& storage);
/// Set if the case says that the credits under `key` stay as they are throughout.
std::optional<Credits> statedCredits(const Values& values, std::string_view key);

} // namespace stoker::benchmarks
