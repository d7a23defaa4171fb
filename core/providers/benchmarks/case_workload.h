#pragma once

#include "core/catalog/facts.h"
#include "core/catalog/instance.h"
#include "core/model/solver.h"
#include "core/providers/benchmarks/case.h"
#include "core/storage/client_settings.h"

namespace stoker::benchmarks {

enum class Activity : std::uint8_t { Read, Write, Copy, List, OpenClose };
constexpr std::array<std::string_view, 5> spellings(Activity /*tag*/) {
    return {"read", "write", "copy", "list", "open_close"};
}

/// What a benchmark does, as operations: each a whole file, or one request.
struct Workload {
    Activity activity = Activity::Read;
    SizeHistogram files;
    bool amountKnown = false; ///< The case says how much data there is.
    Bytes request;            ///< Zero where an operation is a whole file.
    ClientSettings settings;
    Readers readers;
    double workersPerNode = 1;
    double readersOfEachByte = 1;

    [[nodiscard]] Bytes operationSize() const { return request > Bytes{} ? request : files.meanSize(); }
    [[nodiscard]] double operationsPerPass() const {
        return files.bytes() / operationSize() * readersOfEachByte;
    }
};

Workload workloadOf(const Benchmark& benchmark, const Instance& node, const Facts& facts);

} // namespace stoker::benchmarks
