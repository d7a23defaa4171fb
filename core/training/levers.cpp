#include "core/training/levers.h"

#include "core/base/format.h"
#include "core/scenario/inputs/entering.h"
#include "core/storage/registry.h"
#include "core/storage/service.h"
#include "core/training/bill/costing.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::training {
namespace {

constexpr std::string_view routeToBucket = "network.s3_path";

/// A change of input that may be worth a search.
struct Trial {
    std::string_view key;
    Value value;
    std::string label;
    std::string action;   ///< Starts the lever's sentence.
    std::string question; ///< Asked if the value was assumed and decides the winner.
    std::string answer;   ///< The one that the change stands for: "if it may".
};

bool waitsFor(const Option& option, Limit limit) {
    return option.figures.bottleneck == limit ||
           std::ranges::any_of(option.findings, [&](const Finding& each) {
               return each.code == fmt::format("{}_bound", nameOf(limit));
           });
}

void addLoaderTrials(std::vector<Trial>& trials, const Advice& advice) {
    const Job& job = advice.job;
    const Option& winner = advice.options.front();
    const Training& training = job.training;
    if (training.shuffle == Shuffle::Global && job.cluster.nodes > 1) {
        trials.push_back({"training.shuffle", std::string(nameOf(Shuffle::PerNode)),
                          "Shuffle within each node", "Shuffling within each node",
                          "May each node keep to its own part of the data? Stoker assumes a global shuffle",
                          "if it may"});
    }
    const bool cpuBound = waitsFor(winner, Limit::Cpu);
    if (cpuBound && training.cpuTimePerSample > Duration{}) {
        // What stays on the CPU is reading, parsing and collating.
        constexpr double leftOnCpu = 0.2;
        const Duration left =
            std::max(units::microsecond, units::microsecond * std::round(training.cpuTimePerSample *
                                                                         leftOnCpu / units::microsecond));
        trials.push_back(
            {"training.cpu_time_per_sample", left, "Decode on the GPU",
             fmt::format("Decoding on the GPU, if that leaves the CPUs {} a sample,", formatDuration(left))});
    }
    const double cores =
        std::floor(job.cluster.usableVcpus / std::ceil(job.cluster.gpus / job.cluster.nodes));
    const double workers = training.workersPerGpu < cores ? cores : training.workersPerGpu * 2;
    if (waitsFor(winner, Limit::Latency) || (cpuBound && training.workersPerGpu < cores)) {
        trials.push_back({"training.workers_per_gpu", workers,
                          fmt::format("Use {} workers a GPU", formatWhole(workers)),
                          fmt::format("Running {} workers for each GPU", formatWhole(workers))});
    }
}

void addPrefixTrial(std::vector<Trial>& trials, const Advice& advice) {
    const Job& job = advice.job;
    double leastBusy = 1;
    bool limited = false;
    for (const Option& option : advice.options) {
        const auto atLimit = [](const Phase& phase) { return phase.limit == Limit::RequestRate; };
        if (std::ranges::any_of(option.phases, atLimit) || std::ranges::any_of(option.preparation, atLimit)) {
            limited = true;
            leastBusy = std::min(leastBusy, option.figures.gpuUtilization);
        }
    }
    if (!limited) {
        return;
    }
    constexpr Range<double> usual{16, 1024};
    const double prefixes = std::clamp(std::exp2(std::ceil(std::log2(2 * job.dataset.prefixes / leastBusy))),
                                       usual.low, usual.high);
    if (prefixes > job.dataset.prefixes) {
        trials.push_back(
            {"dataset.prefixes", prefixes, fmt::format("Use {} prefixes", formatWhole(prefixes)),
             fmt::format("Spreading the data over {} partitioned prefixes", formatWhole(prefixes)),
             fmt::format("Over how many prefixes has {} partitioned the data? Stoker assumes one",
                         job.provider().objectStoreName),
             fmt::format("with {}", formatWhole(prefixes))});
    }
}

void addCheckpointTrials(std::vector<Trial>& trials, const Checkpoints& checkpoints) {
    if (checkpoints.writers != Writers::All) {
        trials.push_back({"checkpoint.writers", std::string(nameOf(Writers::All)), "Let every rank write",
                          "Letting every rank write its own part of a checkpoint"});
    }
    if (checkpoints.mode == CheckpointMode::Sync) {
        trials.push_back({"checkpoint.mode", std::string(nameOf(CheckpointMode::Async)),
                          "Save asynchronously", "Saving asynchronously"});
    }
}

void addGoalTrials(std::vector<Trial>& trials, const Advice& advice) {
    const Job& job = advice.job;
    if (advice.betterWithQuota() != nullptr) {
        std::vector<std::string> allowed{std::string(nameOf(Objection::OverQuota))};
        for (const Objection each : job.goal.allowed) {
            allowed.emplace_back(nameOf(each));
        }
        trials.push_back({"goal.allow", std::move(allowed), "Count on a higher quota",
                          fmt::format("Asking {} for a higher quota", job.provider().name)});
    }
    if (!job.goal.mayRepack && job.dataset.files.meanSize() < units::MB) {
        trials.push_back({"goal.may_repack", true, "Allow shards", "Packing the files into shards"});
    }
    if (job.network.bucketThroughNat) {
        const std::string_view way = job.provider().freeWayToBuckets;
        trials.push_back({routeToBucket, std::string("gateway_endpoint"), fmt::format("Use {}", way),
                          fmt::format("Adding {}, which is free,", way)});
    }
}

std::vector<Trial> trialsFor(const Advice& advice, Money threshold) {
    const Job& job = advice.job;
    const Option& winner = advice.options.front();
    const Money home = winner.cost.spentFor(purposes::home);
    std::vector<Trial> trials;
    if (*winner.cost.added() - winner.cost.spentFor(purposes::unusedReservation) - home + winner.delay +
            winner.doubt >=
        threshold) {
        addLoaderTrials(trials, advice);
        addPrefixTrial(trials, advice);
        addGoalTrials(trials, advice);
        if (job.checkpoints) {
            addCheckpointTrials(trials, *job.checkpoints);
        }
    }
    if (winner.layout.sharded && job.dataset.keepOriginals && job.dataset.changedSharePerMonth <= 0 &&
        home >= threshold) {
        trials.push_back({"dataset.keep_originals", false, "Delete the originals",
                          "Deleting the originals once they are packed"});
    }
    return trials;
}

bool isOtherDesign(const OptionSummary& other, const Option& winner) {
    return other.approach != winner.approach && (!other.usersOwn || other.id != winner.id);
}

/// "S3" would not read as another design beside "S3 + NVMe", or beside "S3 with shards".
std::string designBeside(const OptionSummary& other, const Option& winner) {
    if (other.layout.current) {
        return "today's layout";
    }
    if (!winner.approach.starts_with(other.system) || other.usersOwn) {
        return other.approach;
    }
    if (winner.layout.sharded && !other.layout.sharded) {
        return other.approach + " without shards";
    }
    return other.approach == other.system ? "plain " + other.approach : other.approach;
}

/// Nobody should build around a charge that a free change of the network removes.
void putEndpointFirst(Advice& advice, const OptionSummary& then) {
    const Option* today = advice.today();
    const Money saving =
        today != nullptr && today->cost.totals ? today->cost.totals->total - *then.total : Money{};
    advice.subline = fmt::format(
        "It is free. With it, {} is best, at {} in all{}. The figures below are without one: {} {}",
        designBeside(then, advice.options.front()), formatMoney(*then.total),
        saving > Money{} ? fmt::format(", or {} less than today", formatMoney(saving)) : "", advice.headline,
        advice.subline);
    advice.headline =
        fmt::format("Add {} before you change any storage.", advice.job.provider().freeWayToBuckets);
}

std::string leverSentence(const Trial& trial, Money saves, const OptionSummary& then, const Option& winner) {
    const bool busier = then.gpuUtilization > winner.figures.gpuUtilization + 0.05;
    return fmt::format(
        "{} saves {}{}{}.", trial.action, formatMoney(saves),
        isOtherDesign(then, winner) ? ", using " + designBeside(then, winner) : "",
        busier ? fmt::format(", and keeps the GPUs {} busy", formatPercent(then.gpuUtilization)) : "");
}

void askAboutHome(Advice& advice) {
    const Job& job = advice.job;
    const ServiceInfo& home = *findTerm<ServiceInfo>(job.dataset.home);
    const bool described = job.today() != nullptr && job.today()->storage.service == home.id;
    if (home.kind == ServiceKind::FileSystem && !described) {
        advice.questions.push_back(
            {"layouts", fmt::format("How is today's {} set up? Stoker assumes the usual type, just "
                                    "large enough for the data.",
                                    home.label)});
    }
}

/// What today's layout leaves out is sized for the job, which the real system need not be.
void askAboutTodaysSizes(Advice& advice) {
    const Option* today = advice.today();
    if (today == nullptr) {
        return;
    }
    const Storage& sized = today->layout.storage;
    std::vector<std::string> assumed;
    for (const std::string_view key : {"capacity", "throughput", "throughput_per_tib"}) {
        const Value* value = sized.settings.find(key);
        if (value != nullptr && !advice.job.today()->storage.settings.has(key)) {
            assumed.push_back(fmt::format(
                "{} {}", key, inputText(*findInput(findService(sized.service)->inputs(), key), *value)));
        }
    }
    if (!assumed.empty()) {
        advice.questions.push_back(
            {"layouts", fmt::format("How is today's {} set up? Stoker assumes what suits the job: {}.",
                                    today->placement.system, joinWords(assumed, "and"))});
    }
}

/// One run in one month is seldom the whole story, and work that is done once pays only over several.
void askAboutRuns(Advice& advice, Scenario scenario, const Catalog& catalog, const PriceBook& prices,
                  SizingMemory& memory) {
    const Option& winner = advice.options.front();
    const bool couldTurn = advice.cheapest != winner.id || winner.layout.lifetime == Lifetime::PerRun;
    if (!couldTurn || !advice.job.assumes("usage.months") || !advice.job.assumes("usage.runs_per_month") ||
        advice.job.goal.budget) {
        return;
    }
    constexpr double year = 12;
    scenario.values.set("usage.months", year);
    const auto longer = quickAdviceFor(scenario, catalog, prices, Interest::Leader, &memory);
    const OptionSummary* then = longer ? longer->winner() : nullptr;
    if (then != nullptr &&
        (then->layout.storage.service != winner.layout.storage.service ||
         then->layout.sharded != winner.layout.sharded || then->layout.lifetime != winner.layout.lifetime)) {
        advice.questions.push_back(
            {"usage.months", fmt::format("Does the job run only once? Stoker assumes so; for a run a month "
                                         "over a year, {} is better.",
                                         then->approach)});
    }
}

} // namespace

Scenario withLever(Scenario scenario, const Lever& lever) {
    scenario.values = withEntered(std::move(scenario.values), lever.key, lever.value);
    return scenario;
}

void addLevers(Advice& advice, const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
               SizingMemory& memory) {
    if (!advice.recommended) {
        return;
    }
    constexpr double shareOfBill = 0.01;
    constexpr double leastDollars = 20;
    const Option& winner = advice.options.front();
    const Money total = winner.cost.totals->total;
    const Money threshold =
        std::max(Money::fromDollars(leastDollars),
                 (total - winner.cost.spentFor(purposes::unusedReservation)) * shareOfBill);
    std::vector<std::pair<Money, Question>> questions;
    for (Trial& trial : trialsFor(advice, threshold)) {
        Lever lever{
            .key = std::string(trial.key), .value = std::move(trial.value), .label = std::move(trial.label)};
        const auto after =
            quickAdviceFor(withLever(scenario, lever), catalog, prices, Interest::Leader, &memory);
        const OptionSummary* then = after ? after->winner() : nullptr;
        if (then == nullptr) {
            continue;
        }
        lever.saves = total - *then->total;
        const bool otherWinner = isOtherDesign(*then, winner);
        const Money gain = *winner.decision() - *then->decision;
        // An answer that changes the bill much matters even if the winner stays.
        constexpr double decisive = 5;
        const Money worthAsking = Money::fromDollars(leastDollars * 10);
        const bool decides = otherWinner ? gain >= std::max(threshold * 2, worthAsking)
                                         : lever.saves >= std::max(threshold * decisive, worthAsking);
        if (decides && !trial.question.empty() && advice.job.assumes(trial.key)) {
            const std::string outcome =
                otherWinner ? fmt::format("{}, {} is better", trial.answer, designBeside(*then, winner))
                            : fmt::format("{} of the bill depends on it", formatMoney(lever.saves));
            questions.emplace_back(gain,
                                   Question{lever.key, fmt::format("{}; {}.", trial.question, outcome)});
        }
        if (lever.saves >= threshold) {
            lever.text = leverSentence(trial, lever.saves, *then, winner);
            if (trial.key == routeToBucket) {
                putEndpointFirst(advice, *then);
            }
            advice.levers.push_back(std::move(lever));
        }
    }
    std::ranges::stable_sort(advice.levers, std::greater{}, &Lever::saves);
    std::ranges::stable_sort(questions, {}, &std::pair<Money, Question>::first);
    for (auto& [gain, question] : questions) {
        advice.questions.insert(advice.questions.begin(), std::move(question));
    }
    askAboutHome(advice);
    askAboutTodaysSizes(advice);
    askAboutRuns(advice, scenario, catalog, prices, memory);
}

} // namespace stoker::training
