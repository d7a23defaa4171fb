#pragma once

#include "core/base/error.h"
#include "core/base/names.h"
#include "core/scenario/values.h"

#include <array>
#include <cstdint>

namespace stoker::benchmarks {

/// Each is in base units: bytes a second, operations a second, samples a second or seconds.
enum class Metric : std::uint8_t { Throughput, OperationRate, SampleRate, Elapsed, LatencyMean, LatencyP50 };
constexpr std::array<std::string_view, 6> spellings(Metric /*tag*/) {
    return {"throughput", "operation_rate", "sample_rate", "duration", "latency_mean", "latency_p50"};
}
constexpr bool isTime(Metric metric) {
    return metric >= Metric::Elapsed;
}

/// The inputs of a benchmark, under the keys of docs/predict.md. It holds no result, id or free text, so
/// nothing that predicts from it can read one.
struct Benchmark {
    std::string kind;
    Metric metric = Metric::Throughput;
    std::optional<double> year;
    Values storage;
    Values origin;
    Values destination;
    Values clients;
    Values data;
    Values compute;
};

struct BenchmarkCase {
    std::string id;
    std::string metric; ///< As written, so that a case that cannot be read still names it.
    Result<Benchmark> benchmark;
    std::optional<double> measured;
    std::string source; ///< Cases that share it are not independent.
    std::string group;  ///< Cases that share it ran the same work on different storage.
    bool complete = false;
};

/// Fails only if the text is no list of cases; a faulty case carries its own error.
Result<std::vector<BenchmarkCase>> readBenchmarkCases(std::string_view text);

} // namespace stoker::benchmarks
