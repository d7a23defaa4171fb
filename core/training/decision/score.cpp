#include "core/training/decision/score.h"

#include "core/base/format.h"
#include "core/storage/client.h"
#include "core/training/bill/node_charges.h"
#include "core/training/decision/loss.h"
#include "core/training/decision/objections.h"
#include "core/training/decision/work.h"
#include "core/training/simulation/caching.h"
#include "core/training/simulation/existing_storage.h"
#include "core/training/simulation/platform.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::training {
namespace {

double utilizationOf(const EvaluationInputs& inputs, const Run& run) {
    return std::min(1.0, inputs.context->computeTime() / run.timeline.rented());
}

bool isOutgrown(const EvaluationInputs& inputs) {
    const ExistingStorage* existing =
        inputs.layout->current ? existingStorage(*inputs.context, inputs.layout->storage.service) : nullptr;
    return existing != nullptr && existing->isOutgrown();
}

/// A file that is too large for the home itself is the input's fault, and no layout's.
bool holdsLargestFile(const ProvisionedStorage& provisioned) {
    return provisioned.role == Role::Home ||
           provisioned.files().bins().back().meanSize() <= provisioned.store.traits.largestFile;
}

bool reservationBreaksBudget(const EvaluationInputs& inputs, const Run& run, const KnownCost& cost) {
    const Context& context = *inputs.context;
    const Money unused = clusterHourPrice(context).value_or(Money{}) *
                         (unusedReservedHours(context, run.timeline.rented()) / context.nodes());
    return cost.totals.total - unused <= inputs.job().goal.budget;
}

void noteMiss(std::vector<Miss>& misses, Miss::Kind kind, double excess) {
    // A goal set to a figure that Stoker printed must count as met.
    constexpr double rounding = 1e-9;
    if (excess > rounding) {
        misses.push_back({kind, excess});
    }
}

} // namespace

bool isAdvisable(const EvaluationInputs& inputs) {
    const bool needsHostCpu = inputs.job().training.cpuTimePerSample > Duration{};
    return inputs.provisioned().store.traits.advisable && !risksOnlyCopyOfData(inputs) &&
           !risksOnlyCopyOfSaves(inputs) && holdsLargestFile(inputs.provisioned()) &&
           !(readsStraightToGpu(inputs) && needsHostCpu) &&
           platformAllows(inputs.job(), inputs.provisioned().store.service->info(), *inputs.layout->client);
}

std::vector<Miss> missesOf(const Context& context, Duration rented, Duration elapsed, Money total) {
    using enum Miss::Kind;
    const Goal& goal = context.job().goal;
    std::vector<Miss> misses;
    if (goal.minGpuUtilization) {
        noteMiss(misses, Utilization,
                 *goal.minGpuUtilization / std::min(1.0, context.computeTime() / rented) - 1);
    }
    if (goal.deadline) {
        noteMiss(misses, Deadline, elapsed / *goal.deadline - 1);
    }
    if (goal.budget) {
        noteMiss(misses, Budget, (total - *goal.budget).dollars() / std::max(1.0, goal.budget->dollars()));
    }
    noteMiss(misses, Period, rented / context.job().longestRun() - 1);
    return misses;
}

std::vector<Miss> missesOf(const EvaluationInputs& inputs, const Run& run, const KnownCost& cost) {
    using enum Miss::Kind;
    const Goal& goal = inputs.job().goal;
    const Traits& traits = inputs.provisioned().store.traits;
    std::vector<Miss> misses =
        missesOf(*inputs.context, run.timeline.rented(), run.timeline.elapsed(), cost.totals.total);
    const auto check = [&](Miss::Kind kind, double excess) { noteMiss(misses, kind, excess); };
    if (goal.maxP99Latency) {
        check(Miss::Kind::Latency, latencyOf(inputs, run).p99 / *goal.maxP99Latency - 1);
    }
    const Layout& layout = *inputs.layout;
    const bool savesToBucket =
        layout.checkpointTo == inputs.context->provider().toBucket && mustSaveToFiles(inputs.job());
    check(Posix, goal.posix && (!traits.posix || savesToBucket) ? 1 : 0);
    // Who asks for a file system that outlasts a zone does not want it gone between runs.
    const bool leavesNone = goal.posix && layout.moveHome && inputs.rebuildsEachRun();
    check(MultiAz, goal.multiAz && (!traits.multiAz || leavesNone) ? 1 : 0);
    check(Repacking, !goal.mayRepack && inputs.layout->sharded ? 1 : 0);
    check(Rebuilding, !goal.mayRebuild && inputs.rebuildsEachRun() ? 1 : 0);
    check(Outgrown, isOutgrown(inputs) ? 1 : 0);
    check(NeverFinishes, run.loss.hopeless ? 1 : 0);
    return misses;
}

std::string describe(const Miss& miss, const EvaluationInputs& inputs, const Run& run,
                     const KnownCost& cost) {
    const Goal& goal = inputs.job().goal;
    switch (miss.kind) {
    case Miss::Kind::Utilization:
        return fmt::format("The GPUs are {} busy; the goal is {}.", formatPercent(utilizationOf(inputs, run)),
                           formatPercent(*goal.minGpuUtilization));
    case Miss::Kind::Deadline:
        return fmt::format("A run takes {}; the deadline is {}{}.", formatDuration(run.timeline.elapsed()),
                           formatDuration(*goal.deadline),
                           inputs.context->computeTime() > *goal.deadline
                               ? ", and these GPUs need " + formatDuration(inputs.context->computeTime()) +
                                     " on any storage"
                               : "");
    case Miss::Kind::Budget:
        return fmt::format("It costs {}{}; the budget is {}.", formatMoney(cost.totals.total),
                           reservationBreaksBudget(inputs, run, cost)
                               ? ", with a reservation that the runs do not fill"
                               : "",
                           formatMoney(*goal.budget));
    case Miss::Kind::Latency:
        return fmt::format("One read in a hundred takes {} or more; the goal is {}.",
                           formatDuration(latencyOf(inputs, run).p99), formatDuration(*goal.maxP99Latency));
    case Miss::Kind::Posix:
        return inputs.provisioned().store.traits.posix
                   ? "It saves checkpoints to a bucket, not to a POSIX file system."
                   : "It is not a shared POSIX file system.";
    case Miss::Kind::MultiAz:
        return inputs.provisioned().store.traits.multiAz ? "It leaves no file system between runs."
                                                         : "It does not outlast the loss of a zone.";
    case Miss::Kind::Repacking:
        return "It repacks the files.";
    case Miss::Kind::Rebuilding:
        return "It creates storage for each run.";
    case Miss::Kind::Period:
        return fmt::format("A run takes {}, but may take only {} if all runs are to fit their months.",
                           formatDuration(run.timeline.rented()), formatDuration(inputs.job().longestRun()));
    case Miss::Kind::Outgrown:
        return fmt::format(
            "The data has outgrown its {}. Its figures are for {}, the least that would hold the data.",
            formatGiB(existingStorage(*inputs.context, inputs.layout->storage.service)
                          ->settings.at<Bytes>("capacity")),
            formatGiB(inputs.provisioned().store.settings.at<Bytes>("capacity")));
    case Miss::Kind::NeverFinishes:
        break;
    }
    return "Failures come faster than the job can save its work, so it would hardly ever finish.";
}

std::string_view keyToRelax(const Miss& miss) {
    constexpr std::array<std::string_view, 11> keys{"goal.min_gpu_utilization",
                                                    "goal.deadline",
                                                    "goal.budget_usd",
                                                    "goal.max_p99_latency",
                                                    "goal.posix",
                                                    "goal.multi_az",
                                                    "goal.may_repack",
                                                    "goal.may_rebuild",
                                                    "usage.runs_per_month",
                                                    "dataset.size",
                                                    "checkpoint.every"};
    return keys.at(static_cast<std::size_t>(miss.kind));
}

bool risksOnlyCopyOfData(const EvaluationInputs& inputs) {
    return inputs.provisioned().role == Role::Home && !inputs.provisioned().store.traits.durable;
}

bool risksOnlyCopyOfSaves(const EvaluationInputs& inputs) {
    const Traits& traits = inputs.provisioned().store.traits;
    return savesOnStorage(*inputs.context, *inputs.layout) && !traits.durable && !traits.exportsToBucket;
}

bool readsStraightToGpu(const EvaluationInputs& inputs) {
    return inputs.layout->client->straightToGpu || inputs.provisioned().store.traits.straightToGpu;
}

Grade gradeByObjections(std::span<const Objection> objections) {
    if (objections.empty()) {
        return Grade::MeetsGoal;
    }
    return objections.size() == 1 && objections.front() == Objection::OverQuota ? Grade::OverQuota
                                                                                : Grade::Objected;
}

void grade(Score& score, std::span<const Miss> misses, bool priced, bool advisable, Grade byObjections) {
    score.shortfall = 0;
    for (const Miss& miss : misses) {
        score.shortfall += miss.shortfall;
    }
    // Layouts that miss the goal by much the same are told apart by their decision.
    constexpr double step = 1.02;
    if (score.shortfall > 0) {
        score.shortfall = std::pow(step, std::ceil(std::log1p(score.shortfall) / std::log(step))) - 1;
    }
    if (!priced) {
        score.grade = Grade::Unpriced;
    } else if (!advisable) {
        score.grade = Grade::NotAdvised;
    } else if (score.shortfall > 0) {
        score.grade = Grade::MissesGoal;
    } else {
        score.grade = byObjections;
    }
}

Score scoreOf(const EvaluationInputs& inputs, const Run& run, const KnownCost& cost) {
    const Context& context = *inputs.context;
    Score score{.total = cost.totals.total,
                .decision = cost.totals.total + workOf(inputs, run).cost(inputs.job().usage) +
                            expectedLossesOf(inputs, run).total() + delayOf(context, run.timeline.rented()),
                .elapsed = run.timeline.elapsed(),
                .repacks = inputs.layout->sharded};
    grade(score, missesOf(inputs, run, cost), cost.complete, isAdvisable(inputs),
          gradeByObjections(objectionsTo(inputs, run)));
    return score;
}

} // namespace stoker::training
