#include "core/what_if/baseline.h"

#include "core/platform/planner.h"
#include "core/scenario/inputs/entering.h"
#include "core/scenario/inputs/platform_inputs.h"
#include "core/serving/advise.h"
#include "core/what_if/other_kinds.h"

#include <array>
#include <cmath>
#include <numeric>

namespace stoker::what_if {
namespace {

constexpr std::array<std::string_view, 3> datasetKeys{"dataset.size", "dataset.files", "dataset.file_size"};

std::vector<SizeBin> scaledBins(std::vector<SizeBin> bins, double filesFactor, double bytesFactor) {
    for (SizeBin& bin : bins) {
        bin = {bin.files * filesFactor, bin.bytes * bytesFactor};
    }
    return bins;
}

/// The file sizes that were entered, moved to another mean. Bins keep their bytes.
Value fileSizesWithMean(const Values& values, Bytes mean) {
    if (const auto spread = values.get<LogNormalSizes>("dataset.file_size")) {
        return LogNormalSizes{mean, spread->stdev * (mean / spread->mean)};
    }
    if (const auto bins = values.get<std::vector<SizeBin>>("dataset.file_size")) {
        return scaledBins(*bins, SizeHistogram(*bins).meanSize() / mean, 1);
    }
    return mean;
}

Values withVariation(const Values& values, std::string_view key, const Value& value) {
    return withEntered(
        values, key, key == "dataset.file_size" ? fileSizesWithMean(values, std::get<Bytes>(value)) : value);
}

/// Entered one after the other, the second of size, files and file size could overrule the first.
Values withBothOfDataset(Values values, const Variation& one, const Variation& other) {
    const Values given{{std::string(one.input->key), one.value},
                       {std::string(other.input->key), other.value}};
    const auto size = given.get<Bytes>("dataset.size");
    const Bytes mean = given.has("dataset.file_size") ? given.at<Bytes>("dataset.file_size")
                                                      : *size / given.at<double>("dataset.files");
    values = withVariation(values, "dataset.file_size", mean);
    values.erase("dataset.size");
    values.erase("dataset.files");
    return size ? withEntered(values, "dataset.size", *size)
                : withEntered(values, "dataset.files", given.at<double>("dataset.files"));
}

bool describesDataset(const Variation& variation) {
    return std::ranges::find(datasetKeys, variation.input->key) != datasetKeys.end();
}

/// Where a sweep of an input that the job leaves unset or at zero is centred.
std::optional<double> typicalMagnitude(std::string_view key, const Job& job, const PriceBook& prices) {
    const auto listed = job.nodePrice(prices);
    const Money perHour = job.cluster.pricePerHour.value_or(listed.empty() ? Money{} : listed.front().usd);
    const Money gpuCost =
        perHour * (job.cluster.nodes * (job.computeTime() / units::hour) * job.usage.runs());
    const Values typical{{"compute.mean_time_to_failure", job.computeTime()},
                         {"compute.licence_usd_per_hour", perHour * 0.05},
                         {"training.cpu_time_per_sample", 1 / job.training.samplesPerGpu},
                         {"training.write_per_epoch", job.dataset.files.bytes() * 0.01},
                         {"checkpoint.size", 100 * units::GB},
                         {"goal.deadline", job.computeTime() * 2},
                         {"goal.budget_usd", gpuCost * 2},
                         {"goal.max_p99_latency", 20 * units::millisecond}};
    const Value* value = typical.find(key);
    return value != nullptr && magnitudeOf(*value) > 0 ? std::optional(magnitudeOf(*value)) : std::nullopt;
}

} // namespace

Baseline::Baseline(Scenario scenario, Job job, const Catalog& catalog, const PriceBook& prices)
    : scenario_(std::move(scenario)), job_(std::move(job)), catalog_(&catalog), prices_(&prices) {}

Result<Baseline> Baseline::of(Scenario scenario, const Catalog& catalog, const PriceBook& prices) {
    scenario.signOff.clear();
    if (scenario.kind == DocumentKind::Platform) {
        return platform::Planner::of(scenario, catalog, prices).map([&](const auto& /*planner*/) {
            return Baseline(std::move(scenario), {}, catalog, prices);
        });
    }
    if (scenario.kind == DocumentKind::Serving) {
        return serving::Adviser::of(scenario, catalog, prices).map([&](const auto& /*adviser*/) {
            return Baseline(std::move(scenario), {}, catalog, prices);
        });
    }
    return resolveJob(scenario, catalog, prices).map([&](Job job) {
        return Baseline(std::move(scenario), std::move(job), catalog, prices);
    });
}

std::vector<const Input*> Baseline::variables() const {
    std::vector<const Input*> inputs;
    for (const Input& input : scenarioInputs()) {
        // The terms of a reservation are one year and three, with nothing between.
        if (isNumeric(input) && input.key != "compute.reserved_years" &&
            (current(input) || input.kind == InputKind::Share ||
             typicalMagnitude(input.key, job_, *prices_))) {
            inputs.push_back(&input);
        }
    }
    return inputs;
}

std::optional<Value> Baseline::current(const Input& input) const {
    if (input.key == "dataset.file_size") {
        return job_.dataset.files.meanSize();
    }
    if (const Value* entered = scenario_.values.find(input.key)) {
        return *entered;
    }
    if (const auto assumed = std::ranges::find(job_.assumptions, input.key, &Assumption::key);
        assumed != job_.assumptions.end()) {
        return assumed->value;
    }
    Values derived{{"training.compute_time", job_.computeTime()},
                   {"training.samples_per_second_per_gpu", job_.training.samplesPerGpu / units::perSecond},
                   {"training.read_rate_per_gpu", job_.training.samplesPerGpu * job_.dataset.sampleSize}};
    if (const auto listed = job_.nodePrice(*prices_); !listed.empty()) {
        derived.set("compute.usd_per_hour", listed.front().usd);
    }
    const Value* value = derived.find(input.key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

Range<Value> Baseline::usualRange(const Input& input) const {
    if (input.kind == InputKind::Share) {
        return {0.0, 1.0};
    }
    const double now = magnitudeOf(current(input).value_or(0.0));
    const double centre = now > 0 ? now : typicalMagnitude(input.key, job_, *prices_).value_or(1);
    const bool narrow = input.kind == InputKind::Dollars || input.key == "goal.deadline";
    const double wide = input.key.starts_with("dataset.") ? 64 : 16;
    const double factor = narrow ? 4 : wide;
    double least = input.least ? magnitudeOf(*input.least) : 0;
    double most = input.most ? magnitudeOf(*input.most) : centre * factor;
    if (input.key == "compute.usable_vcpus") {
        most = job_.cluster.instance.vcpus;
    } else if (input.key == "compute.gpus") {
        least = std::min<double>(centre, job_.cluster.instance.gpus);
    } else if (input.key == "dataset.size") {
        least = std::min(centre, job_.dataset.files.meanSize() / units::byte);
    } else if (input.key == "dataset.file_size" || input.key == "dataset.sample_size") {
        most = std::max(centre, job_.dataset.files.bytes() / units::byte);
    } else if (input.key == "training.epochs" || input.key == "usage.months") {
        least = std::min(centre, 1.0);
    }
    const auto end = [&](double magnitude) {
        const double rounded = input.kind == InputKind::Whole && magnitude < 1e5
                                   ? std::ceil(magnitude)
                                   : roundedToDigits(magnitude, 2);
        return valueOfMagnitude(input, std::min(most, std::max(rounded, least)));
    };
    const bool startsAtZero = current(input) && now == 0;
    return {startsAtZero ? valueOfMagnitude(input, 0) : end(centre / factor), end(centre * factor)};
}

Scenario Baseline::with(std::span<const Variation> variations) const {
    if (scenario_.kind != DocumentKind::Training) {
        return std::accumulate(variations.begin(), variations.end(), scenario_,
                               [](Scenario varied, const Variation& each) {
                                   return withInputAt(std::move(varied), each.input->key, each.value);
                               });
    }
    Scenario varied = scenario_;
    if (variations.size() == 2 && std::ranges::all_of(variations, describesDataset)) {
        varied.values = withBothOfDataset(varied.values, variations[0], variations[1]);
        return varied;
    }
    for (const Variation& variation : variations) {
        // A rate alone would make the workload a custom one, with no decoding and other samples.
        if (variation.input->key.ends_with("_per_gpu") || variation.input->key == "training.parameters") {
            varied.values.setIfAbsent("training.profile", job_.training.profile);
        }
        varied.values = withVariation(varied.values, variation.input->key, variation.value);
    }
    return varied;
}

Result<training::QuickAdvice> Baseline::quickAdviceWith(std::span<const Variation> variations,
                                                        training::Interest interest,
                                                        training::SizingMemory* memory) const {
    if (scenario_.kind == DocumentKind::Platform) {
        return quickPlatformAdvice(with(variations), *catalog_, *prices_);
    }
    if (scenario_.kind == DocumentKind::Serving) {
        return quickServingAdvice(with(variations), *catalog_, *prices_);
    }
    return training::quickAdviceFor(with(variations), *catalog_, *prices_, interest, memory);
}

} // namespace stoker::what_if
