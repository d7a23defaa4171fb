#include "core/report/training/answer/risks.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/training/phrases.h"

#include <fmt/format.h>

namespace stoker::report {
namespace {

enum class Gravity : std::uint8_t { Blocks, Warns, Costs, Dates };

struct WeighedRisk {
    Risk risk;
    Gravity gravity = Gravity::Warns;
    Money money;
};

constexpr std::string_view dataLossLabel = "Data loss";
/// This finding is told as the risk of data loss.
constexpr std::string_view scratchFinding = "scratch_risk";

bool isWorthNaming(Money amount) {
    return amount >= Money::fromDollars(1);
}

std::string stakeOf(const Finding& finding) {
    if (finding.moneyAtStake) {
        return formatMoney(*finding.moneyAtStake) + " at stake";
    }
    return finding.timeAtStake ? formatDuration(*finding.timeAtStake) + " at stake" : "";
}

/// As the diagram calls it, which for a system of the user's own is its name.
std::string systemName(const Provider& provider, const training::Option& option, const std::string& service) {
    const auto tier = std::ranges::find(option.tiers, service, &Tier::service);
    const std::string name = tier != option.tiers.end() ? tier->title : serviceLabel(service);
    return name == serviceLabel(std::string(provider.objectStore)) ? std::string(provider.objectStoreName)
                                                                   : name;
}

WeighedRisk dataLossOf(const Job& job, const training::Option& option) {
    const training::Placement& placement = option.placement;
    const std::string storage = systemName(job.provider(), option, option.layout.storage.service);
    const std::string_view bucket = job.provider().objectStoreName;
    const bool homeIsBucket =
        !placement.storageIsHome && (placement.migrates || job.dataset.home == job.provider().objectStore);
    const std::string home =
        homeIsBucket ? std::string(bucket) : systemName(job.provider(), option, job.dataset.home);
    const Money expected = option.losses.data;
    WeighedRisk loss{{.label = std::string(dataLossLabel),
                      .tone = Tone::Muted,
                      .stake = isWorthNaming(expected) ? formatMoney(expected) + " expected loss" : ""},
                     Gravity::Costs,
                     expected};
    if (placement.storageIsHome && !placement.traits.multiAz) {
        loss.gravity = Gravity::Warns;
        loss.risk.tone = Tone::Warning;
        loss.risk.text =
            fmt::format("The only copy of the data that Stoker knows of is on {}, in one place.", storage);
        loss.risk.remedy = "Keep a backup elsewhere.";
    } else if (const auto scratch = std::ranges::find(option.findings, scratchFinding, &Finding::code);
               scratch != option.findings.end()) {
        loss.gravity = scratch->severity == Severity::Info ? Gravity::Costs : Gravity::Warns;
        loss.risk.tone = noteOf(*scratch).tone;
        loss.risk.text = scratch->text;
        loss.risk.remedy = scratch->remedy;
    } else if (!placement.traits.multiAz) {
        loss.risk.text = fmt::format("{} holds a working copy in one place. After a loss, the GPUs wait "
                                     "while it is loaded again from {}.",
                                     sentenceCase(storage), home);
    } else if (placement.storageIsHome || homeIsBucket) {
        loss.risk.text = fmt::format("None is expected: {} keeps the data in several zones.",
                                     placement.storageIsHome ? storage : home);
        loss.risk.stake.clear();
        loss.money = {};
    } else {
        loss.risk.text = fmt::format("The original stays on {}, and is as safe as that system is.", home);
    }
    return loss;
}

WeighedRisk unfitRiskOf(const Job& job, const training::Option& option) {
    return {
        {"Untested", Tone::Muted,
         fmt::format(
             "Stoker knows no published run on {}. If it does not do, the GPUs wait while it is replaced.",
             systemName(job.provider(), option, option.layout.storage.service)),
         "Time one epoch on it first.", formatMoney(option.losses.unfit) + " expected loss"},
        Gravity::Costs,
        option.losses.unfit};
}

void addFindingRisks(std::vector<WeighedRisk>& risks, const training::Option& option) {
    constexpr std::array gravities{Gravity::Costs, Gravity::Warns, Gravity::Blocks};
    for (const Finding& finding : option.findings) {
        const Money money = finding.moneyAtStake.value_or(Money{});
        if (finding.code == scratchFinding || (finding.severity == Severity::Info && !isWorthNaming(money))) {
            continue;
        }
        // An objection often repeats a finding, which has the remedy.
        const auto same =
            std::ranges::find(risks, finding.text, [](const auto& each) { return each.risk.text; });
        if (same != risks.end()) {
            same->risk.remedy = finding.remedy;
            continue;
        }
        // Seconds at stake must not crowd out a note about money.
        const bool isSlight = finding.severity == Severity::Warning && !finding.moneyAtStake &&
                              finding.timeAtStake && *finding.timeAtStake < units::minute;
        const ReportNote note = noteOf(finding);
        risks.push_back({{note.label, note.tone, finding.text, finding.remedy, stakeOf(finding)},
                         isSlight ? Gravity::Costs : gravities.at(static_cast<std::size_t>(finding.severity)),
                         money});
    }
}

void addPriceRisk(std::vector<WeighedRisk>& risks, const training::Option& option,
                  std::span<const DecidingPrice> doubtful) {
    Money own;
    std::vector<std::string> doubts;
    for (const DecidingPrice& price : doubtful) {
        if (price.option->id == option.id) {
            own += price.amount;
            if (std::ranges::count(doubts, price.doubt) == 0) {
                doubts.emplace_back(price.doubt);
            }
        }
    }
    // A smaller sum is no risk to the decision, however wrong its prices.
    if (own >= Money::fromDollars(100)) {
        risks.push_back(
            {{"Prices", Tone::Muted,
              fmt::format("Part of the bill rests on prices that are {}.", joinWords(doubts, "or")),
              "Download or import current ones.", formatMoney(own) + " of the bill"},
             Gravity::Dates,
             own});
    }
}

std::vector<Risk> risksOf(const training::Advice& advice, const training::Option& option,
                          std::span<const DecidingPrice> doubtfulPrices) {
    std::vector<WeighedRisk> weighed;
    weighed.reserve(option.unmet.size() + option.objections.size() + option.findings.size());
    for (const std::string& unmet : option.unmet) {
        weighed.push_back({{"Goal", Tone::Bad, unmet}, Gravity::Blocks});
    }
    for (const StatedObjection& objection : option.objections) {
        weighed.push_back({{"Objection", Tone::Bad, objection.text}, Gravity::Blocks});
    }
    addFindingRisks(weighed, option);
    if (WeighedRisk loss = dataLossOf(advice.job, option);
        loss.gravity == Gravity::Warns || isWorthNaming(loss.money)) {
        // A likely enough loss weighs as much as a warning over the same sum.
        const bool heavy = loss.money * 100 >= option.cost.added().value_or(Money{});
        loss.gravity = heavy ? Gravity::Warns : loss.gravity;
        weighed.push_back(std::move(loss));
    }
    if (isWorthNaming(option.losses.unfit)) {
        weighed.push_back(unfitRiskOf(advice.job, option));
    }
    addPriceRisk(weighed, option, doubtfulPrices);
    std::ranges::stable_sort(weighed, [](const WeighedRisk& a, const WeighedRisk& b) {
        return a.gravity != b.gravity ? a.gravity < b.gravity : a.money > b.money;
    });
    std::vector<Risk> risks;
    std::ranges::transform(weighed, std::back_inserter(risks), &WeighedRisk::risk);
    return risks;
}

} // namespace

std::vector<Risk> answerRisks(const training::Advice& advice, const training::Option& option,
                              std::span<const DecidingPrice> doubtfulPrices) {
    constexpr std::size_t most = 3;
    std::vector<Risk> risks = risksOf(advice, option, doubtfulPrices);
    risks.resize(std::min(risks.size(), most));
    return risks.empty() ? std::vector{dataLossOf(advice.job, option).risk} : risks;
}

std::vector<Risk> risksWithDataLoss(const training::Advice& advice, const training::Option& option,
                                    std::size_t most) {
    std::vector<Risk> risks = risksOf(advice, option, {});
    risks.resize(std::min(risks.size(), most));
    if (std::ranges::count(risks, dataLossLabel, &Risk::label) == 0) {
        risks.push_back(dataLossOf(advice.job, option).risk);
    }
    return risks;
}

ReportNotes riskNotes(std::span<const Risk> risks, std::string title) {
    ReportNotes notes{.title = std::move(title)};
    for (const Risk& risk : risks) {
        // The text may have named the sum already.
        const bool said = risk.stake.starts_with('$') &&
                          risk.text.find(risk.stake.substr(0, risk.stake.find(' '))) != std::string::npos;
        const std::string stake = risk.stake.empty() || said ? "" : risk.stake + ". ";
        notes.notes.push_back({risk.label, risk.tone, risk.text, std::string(trimmed(stake + risk.remedy))});
    }
    return notes;
}

} // namespace stoker::report
