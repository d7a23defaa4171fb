#include "core/platform/verdict.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/evaluation/why_not.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::platform {
namespace {

std::string gpuHoursText(double hours) {
    return formatCount(std::round(hours)) + " GPU-hours";
}

bool readsOnlyBuckets(const Option& option, const Workload& workload) {
    return std::ranges::all_of(option.jobs, [&](const JobFigures& job) {
        return option.design.system(job.system)->access.storage.service == workload.provider().objectStore;
    });
}

/// Against what the user would have without advice.
std::string comparedWith(const Option& other, std::string_view name, const Option& leader,
                         const Workload& workload) {
    const Money saved = storageBillOf(other.cost) - storageBillOf(leader.cost);
    const double hours = other.gpuHoursLost - leader.gpuHoursLost;
    const Money worth = workload.worthOfGpuHours(std::abs(hours)).value_or(Money{});
    const std::string time = fmt::format("{}, worth {}", gpuHoursText(std::abs(hours)), formatMoney(worth));
    const bool timeMatters = worth * 20 > std::max(saved, Money{} - saved);
    const std::string period = pluralised(workload.months, "month");
    constexpr double hardly = 0.01;
    if (const double work = other.work.hours - leader.work.hours;
        work >= 1 && worth < other.work.cost - leader.work.cost &&
        std::max(saved, Money{} - saved) < storageBillOf(leader.cost) * hardly) {
        return fmt::format("Over {} its storage costs about as much as {}, and it takes {} less work.",
                           period, name, formatNumber(work) + " h");
    }
    if (saved > Money{}) {
        const std::string gpus = fmt::format(
            fmt::runtime(hours > 0 ? ", and it wins back {}" : ", though the GPUs lose another {}"), time);
        return fmt::format("Over {} its storage costs {} less than {}{}.", period, formatMoney(saved), name,
                           timeMatters ? gpus : "");
    }
    if (hours > 0 && worth > Money{} - saved) {
        return fmt::format("Over {} its storage costs {} more than {}, and wins back {}.", period,
                           formatMoney(Money{} - saved), name, time);
    }
    return fmt::format("As for {}: {}", name, other.whyNot);
}

std::string reasonFor(const Advice& advice) {
    const Workload& workload = *advice.workload;
    const Option& leader = advice.options.front();
    if (const Option* today = advice.today(); today != nullptr && today != &leader && today->cost.totals) {
        return comparedWith(*today, "today's", leader, workload);
    }
    const bool isPlain = readsOnlyBuckets(leader, workload);
    const auto rival = std::ranges::find_if(advice.options, [&](const Option& each) {
        return each.cost.totals && readsOnlyBuckets(each, workload) != isPlain;
    });
    const auto next = rival != advice.options.end() ? rival : advice.options.begin() + 1;
    if (next == advice.options.end() || !next->cost.totals) {
        return fmt::format("Over {} its storage costs {}.", pluralised(workload.months, "month"),
                           formatMoney(storageBillOf(leader.cost)));
    }
    return comparedWith(*next, next->usersOwn ? "your layout " + next->id : "with " + next->shortName, leader,
                        workload);
}

std::string nextStepsOf(const Option& leader) {
    const auto steps = std::ranges::count_if(
        leader.actions, [](const Action& each) { return each.kind == Action::Kind::Grow && each.month > 1; });
    const auto quota = std::ranges::find(leader.actions, Action::Kind::Quota, &Action::kind);
    std::vector<std::string> parts;
    if (steps > 0) {
        parts.push_back(fmt::format("grows in {}", pluralised(static_cast<double>(steps), "step")));
    }
    if (quota != leader.actions.end()) {
        parts.push_back(fmt::format("needs a quota request in month {}", quota->month));
    }
    const std::string saves = leader.design.checkpointMode == CheckpointMode::Async && !leader.isToday
                                  ? " Jobs save asynchronously."
                                  : "";
    return (parts.empty() ? "" : fmt::format(" It {}.", joinWords(parts, "and"))) + saves;
}

void pickOptions(Advice& advice) {
    const Option& leader = advice.options.front();
    advice.addChoice(&leader, advice.recommended ? "Recommended" : "Nearest");
    const Option& cheapest = *std::ranges::min_element(
        advice.options, {}, [](const Option& each) { return std::pair(!each.cost.totals, each.total()); });
    if (cheapest.cost.totals) {
        advice.cheapest = cheapest.id;
        constexpr double noticeable = 0.01;
        const bool differs = !leader.cost.totals ||
                             *leader.total() - *cheapest.total() > storageBillOf(leader.cost) * noticeable;
        advice.addChoice(differs ? &cheapest : nullptr, cheapest.isToday ? "Today, cheapest" : "Cheapest");
    }
    advice.addChoice(advice.today(), "Today");
    for (const Option& option : advice.options) {
        advice.addChoice(&option, option.usersOwn ? "Yours" : advice.nextBestLabel());
    }
}

void writeNoRecommendation(Advice& advice) {
    const Option& nearest = advice.options.front();
    if (nearest.cost.totals && !nearest.meetsGoal()) {
        advice.headline = "No layout meets the goal.";
        advice.subline =
            fmt::format("The nearest is {}. {} Relax the goal.", nearest.name, fmt::join(nearest.unmet, " "));
        return;
    }
    const auto unpriced = std::ranges::find(nearest.findings, "unpriced", &Finding::code);
    const Finding& cause = unpriced != nearest.findings.end() ? *unpriced : nearest.findings.front();
    advice.headline = nearest.cost.totals ? "No layout can be recommended."
                                          : "No layout can be recommended, because a price is unknown.";
    advice.subline = cause.text + ' ' + cause.remedy;
}

} // namespace

void writeVerdict(Advice& advice) {
    const Option& leader = advice.options.front();
    for (Option& option : advice.options) {
        if (option.id != advice.recommended) {
            const std::string slowness = fmt::format("its jobs lose another {}",
                                                     gpuHoursText(option.gpuHoursLost - leader.gpuHoursLost));
            const auto bar = barOf(option, leader);
            option.whyNot =
                bar ? *bar
                    : costAgainst(option, leader,
                                  drawbackOf(option, leader, "is likelier to fail or to lose data",
                                             option.gpuHoursLost > leader.gpuHoursLost
                                                 ? slowness
                                                 : "keeps people waiting longer"));
        }
    }
    pickOptions(advice);
    if (!advice.recommended) {
        writeNoRecommendation(advice);
        return;
    }
    advice.headline = leader.isToday ? "Stay with today's layout: no change would repay its work and risk."
                                     : leader.sentence;
    advice.reason = reasonFor(advice);
    advice.subline =
        advice.reason + nextStepsOf(leader) +
        (leader.objections.empty() ? ""
                                   : " No layout is free of objections. " + leader.objections.front().text);
}

} // namespace stoker::platform
