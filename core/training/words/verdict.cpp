#include "core/training/words/verdict.h"

#include "core/base/format.h"
#include "core/training/words/reason.h"
#include "core/training/words/why_not.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace stoker::training {
namespace {

const Finding* findingOf(const Option& option, std::string_view code) {
    const auto found = std::ranges::find(option.findings, code, &Finding::code);
    return found == option.findings.end() ? nullptr : &*found;
}

/// What must be accepted or requested before the option can be built.
std::string conditionOf(const Option& option, const Provider& provider) {
    constexpr std::array<std::string_view, 4> conditions{
        "you accept that Scratch may lose files", "you accept lower durability", "{} raises your quota",
        "you accept storage with nothing to spare"};
    std::vector<std::string> all;
    all.reserve(option.objections.size());
    for (const StatedObjection& objection : option.objections) {
        all.push_back(fmt::format(fmt::runtime(conditions.at(static_cast<std::size_t>(objection.code))),
                                  provider.name));
    }
    return joinWords(all, "and");
}

std::string headlineOf(const Advice& advice, const Option& leader) {
    std::string headline = leader.sentence;
    if (leader.layout.current) {
        headline = advice.cheapest == leader.id
                       ? "Stay with today's layout: no change would pay."
                       : "Stay with today's layout: no saving would repay its work and risk.";
    }
    if (leader.objections.empty()) {
        return headline;
    }
    headline.front() = static_cast<char>(headline.front() - 'A' + 'a');
    return fmt::format("If {}, {}", conditionOf(leader, advice.job.provider()), headline);
}

/// The best option that is much cheaper, and whose range reaches the deadline although its best guess does
/// not.
const Option* narrowlyLate(const Advice& advice) {
    constexpr double much = 0.95;
    const auto& deadline = advice.job.goal.deadline;
    const Option* best = nullptr;
    for (const Option& each : advice.options) {
        const bool onlyLate = deadline && each.unmet.size() == 1 && each.figures.elapsed > *deadline &&
                              each.advisable && each.cost.totals;
        if (onlyLate && each.ranges.elapsedAtLikelyGpuRate.low <= *deadline &&
            each.cost.totals->total < advice.options.front().cost.totals->total * much &&
            (best == nullptr || each.decision() < best->decision())) {
            best = &each;
        }
    }
    return best;
}

void addPriceOfCertainty(Advice& advice) {
    if (const Option* late = narrowlyLate(advice)) {
        const Money price = advice.options.front().cost.totals->total - late->cost.totals->total;
        advice.headline += fmt::format(" The deadline costs {}.", formatMoney(price));
        advice.subline += fmt::format(" For {}, {} misses the deadline by {}, which is within its range.",
                                      formatMoney(late->cost.totals->total), late->approach,
                                      formatDuration(late->figures.elapsed - *advice.job.goal.deadline));
    }
}

/// Empty for a plain save to where the data lies, or where it goes today.
std::string savingAdvice(const Advice& advice, const Layout& layout) {
    const Provider& provider = advice.job.provider();
    if (!advice.job.checkpoints || layout.current) {
        return {};
    }
    const bool asynchronous = layout.checkpointMode == CheckpointMode::Async;
    std::string route;
    if (layout.savesViaNvme()) {
        route = fmt::format(" to NVMe and drain them to {}", provider.objectStoreName);
    } else if (layout.checkpointTo == provider.toBucket && layout.storage.service != provider.objectStore) {
        route = fmt::format(" to {}", provider.objectStoreName);
    }
    return asynchronous || !route.empty()
               ? fmt::format("Save checkpoints{}{}.", asynchronous ? " asynchronously" : "", route)
               : "";
}

std::string sublineOf(const Advice& advice, const Option& leader) {
    std::vector<std::string> parts{advice.reason};
    if (const Option* today = advice.today(); today != nullptr && findingOf(*today, "outgrown") != nullptr &&
                                              advice.reason.find("outgrown") == std::string::npos) {
        parts.emplace_back("Today's storage has been outgrown.");
    }
    const auto mentionsLong = [&](Duration time) {
        return time > std::max(units::hour, leader.figures.run * 0.05);
    };
    if (leader.figures.bottleneck == Limit::Cpu && advice.reason.find("CPUs") == std::string::npos) {
        parts.emplace_back("The loader's CPUs are then the limit.");
    }
    if (mentionsLong(leader.figures.preparation)) {
        parts.push_back(
            fmt::format("Preparing the data takes {} first.", formatDuration(leader.figures.preparation)));
    }
    if (const Duration unrented = leader.figures.elapsed - leader.figures.run; mentionsLong(unrented)) {
        parts.push_back(
            fmt::format("Each run needs {} of {}, with no GPUs rented.", formatDuration(unrented),
                        leader.phases.front().kind == PhaseKind::Restore ? "restoring" : "set-up"));
    }
    if (std::string saving = savingAdvice(advice, leader.layout); !saving.empty()) {
        parts.push_back(std::move(saving));
    }
    if (const Option* better = advice.betterWithQuota()) {
        const bool sameService = better->layout.storage.service == leader.layout.storage.service;
        const bool isCheaper = better->cost.totals->total < leader.cost.totals->total;
        parts.push_back(fmt::format(
            "If {} raises your quota, {} is {}.", advice.job.provider().name,
            sameService ? fmt::format("another size of {}", better->placement.system) : better->approach,
            isCheaper ? "cheaper" : "better, once waiting, work and risk are counted"));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

/// Names the systems that feed the GPUs best, by the alphabet, since without prices their ranking means
/// little. Empty unless there is a choice.
std::string requestForQuotes(const Advice& advice, const Option& nearest) {
    std::map<std::string, double> busyOn;
    for (const Option& each : advice.options) {
        const ServiceInfo& service = *findTerm<ServiceInfo>(each.layout.storage.service);
        if (service.isSelfManaged && each.meetsGoal() && findingOf(each, "unpriced") != nullptr) {
            double& busy = busyOn[std::string(service.label)];
            busy = std::max(busy, each.figures.gpuUtilization);
        }
    }
    if (busyOn.size() <= 1) {
        return {};
    }
    constexpr double nearlyAsBusy = 0.9;
    const double most = std::ranges::max(busyOn | std::views::values);
    std::erase_if(busyOn, [&](const auto& each) { return each.second < most * nearlyAsBusy; });
    const auto labels = busyOn | std::views::keys;
    const Provider& provider = advice.job.provider();
    const Finding* assumed = nearest.layout.storage.service == provider.objectStore
                                 ? findingOf(nearest, "assumed_figures")
                                 : nullptr;
    return fmt::format(
        "{} would keep the GPUs at least {} busy. Get a quote, and add a layout with its "
        "usd_per_server_month and licence_usd_per_tb_month; 0 stands for what is paid for anyway.{}",
        joinWords(std::vector(labels.begin(), labels.end()), "or"),
        formatPercent(std::floor(std::ranges::min(busyOn | std::views::values) * 100) / 100),
        assumed != nullptr
            ? fmt::format(" The figures below are for {}, whose speed Stoker has only assumed. {}",
                          provider.objectStoreName, assumed->remedy)
            : "");
}

void writeNoRecommendation(Advice& advice, const Option& nearest,
                           std::span<const std::string_view> keysToRelax) {
    const auto awaitsPrice = std::ranges::find_if(advice.options, [](const Option& each) {
        return each.meetsGoal() && findingOf(each, "unpriced") != nullptr;
    });
    // Where the nearest cannot be advised, the way on is to price another.
    const bool isOtherUnpriced =
        nearest.meetsGoal() && nearest.cost.totals && awaitsPrice != advice.options.end();
    if (const Finding* unpriced = findingOf(isOtherUnpriced ? *awaitsPrice : nearest, "unpriced")) {
        advice.headline = "No layout can be recommended, because a price is unknown.";
        const std::string request = isOtherUnpriced ? requestForQuotes(advice, nearest) : "";
        advice.subline = request.empty() ? unpriced->text + " " + unpriced->remedy : request;
    } else if (nearest.meetsGoal()) {
        advice.headline = "No layout can be recommended.";
        advice.subline = nearest.findings.front().text + " " + nearest.findings.front().remedy;
    } else {
        const std::vector<std::string> keys(keysToRelax.begin(), keysToRelax.end());
        advice.headline = "No layout meets the goal.";
        advice.subline = fmt::format("The nearest is {}. {} Relax {}.", nearest.name,
                                     fmt::join(nearest.unmet, " "), joinWords(keys, "and"));
    }
}

} // namespace

void writeVerdict(Advice& advice, std::span<const std::string_view> keysToRelax, const Option* plain) {
    if (advice.options.empty()) {
        advice.headline = "No layout meets the goal.";
        advice.subline = "Every service is ruled out. Relax goal.services, goal.posix or goal.multi_az, or "
                         "choose another region.";
        return;
    }
    const Option& leader = advice.options.front();
    if (advice.recommended) {
        advice.headline = headlineOf(advice, leader);
        advice.reason = reasonFor(advice, plain);
        advice.subline = sublineOf(advice, leader);
        addPriceOfCertainty(advice);
    } else {
        writeNoRecommendation(advice, leader, keysToRelax);
    }
    for (Option& option : advice.options) {
        option.whyNot = option.id == advice.recommended ? "" : whyNot(option, leader, advice.job.goal);
    }
}

} // namespace stoker::training
