#include "tests/accuracy/measurements.h"

#include "core/io/files.h"
#include "core/scenario/file/json_text.h"
#include "core/storage/registry.h"
#include "core/training/simulation/evaluation.h"
#include "core/training/simulation/ranges.h"

#include <nlohmann/json.hpp>

namespace stoker::accuracy {
namespace {

constexpr Bytes largestFile = 16 * units::MiB;

std::string kindOf(std::string_view kind) {
    if (kind == "checkpoint_save" || kind == "checkpoint_restore") {
        return kind == "checkpoint_save" ? "Saves" : "Restores";
    }
    if (kind == "lab") {
        return "The exported loader in the lab";
    }
    return kind == "emulated_training" ? "Training on emulated GPUs" : "Real loaders";
}

Result<Measurement> runFrom(const nlohmann::ordered_json& json, Set set, const Catalog& catalog,
                            const PriceBook& prices) {
    const auto path = json.at("path").get<std::string>();
    const auto figure = named<training::Figure>(path.substr(path.rfind('.') + 1));
    if (!figure) {
        return badInput("path", "The advice has no such figure.", "See docs/cli.md.");
    }
    const auto tags = json.value("tags", std::vector<std::string>());
    return readScenario(json.at("scenario").dump(), serviceInputs()).and_then([&](const Scenario& scenario) {
        return resolveJob(scenario, catalog, prices).map([&](Job job) {
            return Measurement{json.at("id"),
                               json.at("source_id"),
                               kindOf(json.at("kind").get<std::string>()),
                               std::ranges::count(tags, "local_zone_s3") > 0 ? Set::LocalZone : set,
                               json.at("measured").at("value"),
                               figure == training::Figure::ReadRate ? benchmarks::Metric::Throughput
                                                                    : benchmarks::Metric::Elapsed,
                               MeasuredRun{scenario, std::move(job), *figure},
                               std::ranges::count(tags, "other_client") > 0};
        });
    });
}

std::array<std::string, 3> wordsOf(const MeasuredPath& path) {
    return {std::string(path.service), std::string(path.client), std::string(path.operation)};
}

std::string decidingFact(const ErrorFacts& keys, const TimeBasis& basis) {
    return std::string(basis.rated > basis.estimated + basis.added ? keys.rated : keys.estimated);
}

Outcome benchmarkOutcome(const benchmarks::Benchmark& benchmark, const Catalog& catalog) {
    const benchmarks::Prediction prediction = benchmarks::predict(benchmark, catalog).value();
    return {.comparison = {.likely = prediction.likely, .range = {prediction.low, prediction.high}},
            .path = wordsOf(benchmarks::pathOf(benchmark)),
            .keepsUp = prediction.bottleneck == Limit::Gpu,
            .errorFact = decidingFact(errorFacts(WorkKind::Benchmark, sourcesOf(benchmarks::pathOf(benchmark),
                                                                                Facts(catalog.facts, ""))),
                                      prediction.basis)};
}

Outcome runOutcome(const MeasuredRun& run, const Catalog& catalog, const PriceBook& prices) {
    using training::Figure;
    const training::Context context(run.job, catalog, prices);
    const auto evaluation = training::evaluate(context, run.job.layouts.front()).value();
    const training::EvaluationInputs& inputs = evaluation->inputs();
    const benchmarks::Comparison comparison{
        .likely = training::valueOf(run.figure, *evaluation),
        .range = training::rangeOf(run.figure, *evaluation, training::Estimates(context))};
    if (run.figure == Figure::CheckpointPause || run.figure == Figure::CheckpointRestore) {
        MeasuredPath path = *training::pathsOf(inputs).saves;
        path = run.figure == Figure::CheckpointPause && inputs.layout->savesViaNvme()
                   ? MeasuredPath{"local_nvme", "block", "write"}
                   : path;
        path.operation = run.figure == Figure::CheckpointRestore ? "restore" : path.operation;
        const TimeBasis& basis = run.figure == Figure::CheckpointPause
                                     ? evaluation->run().checkpointOverhead.basis
                                     : inputs.durableSave().restore.basis;
        return {comparison, wordsOf(path), false,
                decidingFact(training::checkpointErrorFacts(inputs), basis)};
    }
    std::vector<Phase> epochs = evaluation->run().timeline.phases();
    std::erase_if(epochs, [](const Phase& phase) { return phase.epochs <= 0; });
    const Phase& timed = run.figure == Figure::FirstEpoch ? epochs.front() : epochs.back();
    return {comparison, wordsOf(training::pathsOf(inputs).reads), timed.limit == Limit::Gpu,
            decidingFact(training::readingErrorFacts(inputs), timed.basis)};
}

} // namespace

Result<std::vector<Measurement>> readMeasurements(const std::filesystem::path& folder, const Catalog& catalog,
                                                  const PriceBook& prices) {
    std::vector<Measurement> all;
    for (const auto& [name, set] :
         {std::pair("runs.json", Set::Runs), {"more_runs.json", Set::MoreRuns}, {"lab.json", Set::Lab}}) {
        const auto runs = readFile(folder / name, largestFile).and_then(parseTolerantJson);
        if (!runs) {
            return failure(runs);
        }
        for (const auto& json : *runs) {
            auto run = runFrom(json, set, catalog, prices);
            if (!run) {
                return badInput(json.at("id"), run.error().text(), "Correct its scenario.");
            }
            all.push_back(std::move(*run));
        }
    }
    const auto cases =
        readFile(folder / "published.json", largestFile).and_then(benchmarks::readBenchmarkCases);
    if (!cases) {
        return failure(cases);
    }
    for (const benchmarks::BenchmarkCase& each : *cases) {
        if (!each.benchmark) {
            return failure(each.benchmark);
        }
        all.push_back({each.id, each.source,
                       "Benchmarks of " + std::string(each.benchmark->storage.text("service")),
                       each.complete ? Set::CompleteBenchmarks : Set::PartialBenchmarks,
                       each.measured.value(), each.benchmark->metric, *each.benchmark});
    }
    return all;
}

double likelyValueOf(const Measurement& measurement, const Catalog& catalog, const PriceBook& prices) {
    if (const auto* benchmark = std::get_if<benchmarks::Benchmark>(&measurement.subject)) {
        return benchmarks::likelyValueOf(*benchmark, catalog).value();
    }
    const auto& run = std::get<MeasuredRun>(measurement.subject);
    const training::Context context(run.job, catalog, prices);
    return training::valueOf(run.figure, *training::evaluate(context, run.job.layouts.front()).value());
}

Outcome outcomeOf(const Measurement& measurement, const Catalog& catalog, const PriceBook& prices) {
    const auto* benchmark = std::get_if<benchmarks::Benchmark>(&measurement.subject);
    Outcome outcome = benchmark != nullptr
                          ? benchmarkOutcome(*benchmark, catalog)
                          : runOutcome(std::get<MeasuredRun>(measurement.subject), catalog, prices);
    outcome.comparison.measured = measurement.value;
    outcome.errorFact = outcome.keepsUp ? keepingUpErrorFact : outcome.errorFact;
    return outcome;
}

} // namespace stoker::accuracy
