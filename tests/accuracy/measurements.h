#pragma once

#include "core/providers/benchmarks/accuracy.h"
#include "core/scenario/job.h"
#include "core/scenario/scenario.h"
#include "core/training/simulation/figures.h"

#include <filesystem>
#include <variant>

namespace stoker::accuracy {

/// The files of resources/measurements, and the parts of them that are scored apart.
enum class Set : std::uint8_t { Runs, MoreRuns, LocalZone, Lab, CompleteBenchmarks, PartialBenchmarks };

/// A scenario whose first layout ran, and the figure of the advice that was measured.
struct MeasuredRun {
    Scenario scenario;
    Job job;
    training::Figure figure = training::Figure::ReadRate;
};

struct Measurement {
    std::string id;
    std::string source; ///< Measurements that share it are not independent.
    std::string kind;   ///< "Saves", "Training on emulated GPUs"
    Set set = Set::Runs;
    double value = 0; ///< In base units.
    benchmarks::Metric metric = benchmarks::Metric::Throughput;
    std::variant<benchmarks::Benchmark, MeasuredRun> subject;
    bool otherClient = false; ///< A faster client than the one that it is entered as, which must not set that
                              ///< one's constants.

    /// The lab is no cloud, and for the other sets a deciding input is unknown.
    [[nodiscard]] bool isFitted() const {
        return !otherClient && (set == Set::Runs || set == Set::MoreRuns || set == Set::CompleteBenchmarks);
    }
};

Result<std::vector<Measurement>> readMeasurements(const std::filesystem::path& folder, const Catalog& catalog,
                                                  const PriceBook& prices);

/// What Stoker says of a measurement.
struct Outcome {
    benchmarks::Comparison comparison;
    std::array<std::string, 3> path; ///< Service, client and operation.
    bool keepsUp = false;            ///< The GPUs set the pace, so it shows nothing of the storage's limits.
    std::string errorFact;           ///< The one that decides the width of its range.
};

/// Both go the way that users' input goes: a run that of `advise`, and a benchmark that of `predict`.
double likelyValueOf(const Measurement& measurement, const Catalog& catalog, const PriceBook& prices);
Outcome outcomeOf(const Measurement& measurement, const Catalog& catalog, const PriceBook& prices);

struct Scored {
    const Measurement* measurement = nullptr;
    Outcome outcome;

    [[nodiscard]] bool isTooFast() const {
        return benchmarks::isTime(measurement->metric) == (outcome.comparison.ratio() < 1);
    }
};

} // namespace stoker::accuracy
