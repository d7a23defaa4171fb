// Seeds: tests/core/import/fixtures/* tests/fuzz/seeds/measurements/*
#include "core/import/measured_run.h"
#include "core/providers/benchmarks/case.h"
#include "tests/fuzz/fuzz.h"

#include <cmath>

namespace stoker::fuzz {
namespace {

void checkMeasuredRuns(std::string_view bytes) {
    const auto runs = importers::readMeasuredRuns(bytes);
    if (!accepted(runs)) {
        return;
    }
    require(!runs->empty(), "at least one run");
    for (const importers::MeasuredRun& run : *runs) {
        for (const double figure :
             {run.duration / units::second, run.read / units::byte, run.written / units::byte,
              run.readRate / units::bytePerSecond, run.readSize / units::byte, run.nodes,
              run.fileSize.value_or(Bytes{}) / units::byte, run.readsInFlight.value_or(0),
              run.meanLatency.value_or(Duration{}) / units::second,
              run.p99Latency.value_or(Duration{}) / units::second, run.accelerators.value_or(0),
              run.acceleratorUtilization.value_or(0)}) {
            require(std::isfinite(figure) && figure >= 0, "figures are finite and not negative");
        }
    }
}

void checkBenchmarkCases(std::string_view bytes) {
    const auto cases = benchmarks::readBenchmarkCases(bytes);
    if (!accepted(cases)) {
        return;
    }
    for (const benchmarks::BenchmarkCase& each : *cases) {
        accepted(each.benchmark);
        require(std::isfinite(each.measured.value_or(0)), "a measured value is finite");
    }
}

/// The results of fio and DLIO, and lists of benchmark cases.
void fuzzMeasurements(std::string_view bytes) {
    checkMeasuredRuns(bytes);
    checkBenchmarkCases(bytes);
}

} // namespace

STOKER_FUZZ(fuzzMeasurements)

} // namespace stoker::fuzz
