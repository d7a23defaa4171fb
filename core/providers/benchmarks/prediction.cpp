#include "core/providers/benchmarks/prediction.h"

#include "core/providers/benchmarks/case_run.h"
#include "core/providers/benchmarks/hardware.h"
#include "core/providers/benchmarks/other_providers.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::benchmarks {
namespace {

/// The key without which the size of this storage is a guess, unless the case has it or an equivalent.
std::optional<std::string> missingSize(const Values& storage) {
    const std::string_view service = storage.text("service");
    const auto unless = [&](std::initializer_list<const char*> keys) -> std::optional<std::string> {
        if (std::ranges::any_of(keys, [&](const char* key) { return storage.has(key); })) {
            return std::nullopt;
        }
        return std::string("storage.") + *keys.begin();
    };
    if (isOfOtherProvider(service) && findTerm<ServiceInfo>(service)->isSelfManaged) {
        return unless({"servers"});
    }
    if (isOfOtherProvider(service) && !isBucket(storage)) {
        return unless({"capacity_bytes", "provisioned_bytes_per_second"});
    }
    if (service == "local_nvme" || service == "ontap") {
        return unless({"rated_read_bytes_per_second", "rated_read_iops"});
    }
    if (service == "efs" || service == "ebs") {
        return unless({service == "efs" ? "throughput_mode" : "deployment", "provisioned_bytes_per_second"});
    }
    if (service == "fsx_lustre" || service == "file_cache") {
        return unless({"capacity_bytes", "provisioned_bytes_per_second", "object_storage_targets"});
    }
    return service.starts_with("fsx") ? unless({"provisioned_bytes_per_second"}) : std::nullopt;
}

std::vector<std::string> guessedKeys(const Benchmark& benchmark) {
    std::vector<std::string> keys;
    if (auto key = missingSize(benchmark.storage)) {
        keys.push_back(std::move(*key));
    }
    if (!benchmark.clients.has("concurrency_per_node") && !isCopyTool(objectClientOf(benchmark))) {
        keys.emplace_back("clients.concurrency_per_node");
    }
    const Values& data = benchmark.data;
    if (!data.has("file_size_bytes") && !data.has("file_count") && !data.has("request_size_bytes")) {
        keys.emplace_back("data.file_size_bytes");
    }
    if (benchmark.kind == "training" && !benchmark.compute.has("unstarved_samples_per_second")) {
        keys.emplace_back("compute.unstarved_samples_per_second");
    }
    return keys;
}

/// What the application counts as one operation, for each of the solver's.
double countedEach(const Benchmark& benchmark, const Workload& work) {
    if (work.activity >= Activity::Copy || benchmark.data.text("pattern") == "whole_file") {
        return work.operationSize() / work.files.meanSize();
    }
    return work.operationSize() /
           std::min(work.operationSize(), work.settings.callSize.value_or(work.operationSize()));
}

double valueOfMetric(const Benchmark& benchmark, const Workload& work, const CaseRun& run) {
    switch (benchmark.metric) {
    case Metric::Throughput:
        return work.operationSize() * run.rate / units::bytePerSecond;
    case Metric::OperationRate:
        return run.rate * countedEach(benchmark, work) / units::perSecond;
    case Metric::SampleRate:
        return run.rate * (work.operationSize() / run.sampleSize) / units::perSecond;
    case Metric::Elapsed:
        return work.operationsPerPass() / run.rate / units::second;
    case Metric::LatencyMean:
        return run.latency / countedEach(benchmark, work) / units::second;
    case Metric::LatencyP50:
        break;
    }
    return (run.latency - run.skew) / countedEach(benchmark, work) / units::second;
}

struct CaseOutcome {
    double value = 0; ///< Of the benchmark's metric.
    CaseRun run;
};

Result<CaseOutcome> outcomeOf(const Benchmark& benchmark, const Catalog& catalog, Estimate estimate) {
    CaseSetup setup(benchmark, catalog, estimate);
    return runCase(setup).and_then([&](CaseRun run) -> Result<CaseOutcome> {
        if (benchmark.metric == Metric::Elapsed && !setup.work().amountKnown) {
            return badInput("data.total_bytes", "A duration needs the amount of data.",
                            "Give total_bytes, or file_count and file_size_bytes.");
        }
        const double value = valueOfMetric(benchmark, setup.work(), run);
        if (!std::isnormal(value) || value < 0) {
            return badInput("storage", "These figures are too extreme to give a result.",
                            "Check their units.");
        }
        return CaseOutcome{value, std::move(run)};
    });
}

/// No storage makes the accelerators faster than they are, where their rate is known.
Doubt modelDoubt(const Benchmark& benchmark, const CaseRun& run, ModelError error, const Facts& facts) {
    if (!run.epochs.empty() && (!benchmark.compute.has("unstarved_samples_per_second") ||
                                benchmark.compute.text("unstarved_rate_origin") == "estimate")) {
        return doubtOfError(error.estimated);
    }
    const Range<double> time =
        run.epochs.empty()
            ? error.factorsFor(run.basis)
            : timeFactors(run.epochs, {.reading = error, .keepingUp = facts.number(keepingUpErrorFact)},
                          [](const Phase& /*phase*/) { return true; });
    return {isTime(benchmark.metric) ? time : Range<double>{1 / time.high, 1 / time.low}};
}

} // namespace

MeasuredPath pathOf(const Benchmark& benchmark) {
    const Values& storage = benchmark.storage;
    const bool firstTouch =
        storage.get<bool>("loaded_from_s3") == false && isUntouched(storage, benchmark.data);
    return {storage.text("service"),
            isOfOtherProvider(storage.text("service")) ? clientOnOtherProvider(storage)->id
                                                       : storage.text("client"),
            firstTouch ? "first_touch" : benchmark.data.text("operation")};
}

Result<double> likelyValueOf(const Benchmark& benchmark, const Catalog& catalog) {
    return outcomeOf(benchmark, catalog, Estimate::Likely).map([](const CaseOutcome& outcome) {
        return outcome.value;
    });
}

Result<Prediction> predict(const Benchmark& benchmark, const Catalog& catalog) {
    const auto likely = outcomeOf(benchmark, catalog, Estimate::Likely);
    if (!likely) {
        return failure(likely);
    }
    const Facts facts(catalog.facts, "");

    const double sources = sourcesOf(pathOf(benchmark), facts);
    Prediction prediction{.likely = likely->value,
                          .bottleneck = likely->run.limit,
                          .basis = likely->run.basis,
                          .calibrated = sources > 0,
                          .guessed = guessedKeys(benchmark)};

    Doubt ofFacts{.weight = facts.number("calibration.range_share")};
    for (const Estimate end : {Estimate::Slow, Estimate::Fast}) {
        ofFacts.include(outcomeOf(benchmark, catalog, end).value_or(*likely).value / likely->value);
    }
    const double guessing = prediction.guessed.empty() ? 0 : facts.number("calibration.guess_error");
    ModelError error = ModelError::of(errorFacts(WorkKind::Benchmark, sources), facts);
    error.rated = std::hypot(error.rated, guessing);
    error.estimated = std::hypot(error.estimated, guessing);
    const Range<double> range =
        rangeAround(likely->value, {ofFacts, modelDoubt(benchmark, likely->run, error, facts)});
    prediction.low = range.low;
    prediction.high = range.high;
    return prediction;
}

} // namespace stoker::benchmarks
