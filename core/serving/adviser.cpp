#include "core/serving/adviser.h"

#include "core/base/format.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/evaluation/evidence.h"
#include "core/evaluation/missing_price.h"
#include "core/serving/findings.h"
#include "core/serving/words.h"
#include "core/storage/registry.h"
#include "core/training/decision/doubt.h"
#include "core/training/decision/loss.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stoker::serving {
namespace {

void addServingObjections(Option& option, const Goal& goal, const Delivery* delivery) {
    const auto object = [&](Objection code, const std::string& text) {
        if (std::ranges::count(goal.allowed, code) == 0) {
            option.objections.push_back({code, text});
        }
    };
    if (delivery != nullptr && !delivery->store.traits.durable && !delivery->store.traits.onlyCaches) {
        object(Objection::KeptScratch,
               "Scratch does not replace a failed server, and until it is rebuilt no replica starts.");
    }
    for (const Finding& finding : option.findings) {
        if (finding.code == "quota" || finding.code == "headroom") {
            object(finding.code == "quota" ? Objection::OverQuota : Objection::NoHeadroom, finding.text);
        }
    }
}

void addUnmetGoals(Option& option, const Workload& workload, const Delivery* delivery) {
    if (workload.maxColdStart && option.coldStart() > *workload.maxColdStart) {
        option.unmet.push_back(fmt::format("The cold start takes {}, where {} is allowed.",
                                           formatDuration(option.coldStart()),
                                           formatDuration(*workload.maxColdStart)));
    }
    if (workload.goal.multiAz && delivery != nullptr && !delivery->store.traits.multiAz &&
        delivery->store.traits.reach != Reach::PerNode) {
        option.unmet.emplace_back("The weights lie in one zone.");
    }
    if (workload.goal.budget && option.total() > workload.goal.budget) {
        option.unmet.push_back(fmt::format("It costs {}, where the budget is {}.",
                                           formatMoney(*option.total()), formatMoney(*workload.goal.budget)));
    }
}

/// The parts' doubts are independent, so they add in quadrature.
Range<Duration> coldStartRange(const ColdStart& likely, const ColdStart& slow, const ColdStart& fast,
                               Range<Duration> weights) {
    const auto reach = [&](const ColdStart& end, Duration ofWeights) {
        return units::second * std::hypot(std::hypot((end.node - likely.node) / units::second,
                                                     (end.image - likely.image) / units::second,
                                                     (end.engine - likely.engine) / units::second),
                                          (ofWeights - likely.weights()) / units::second);
    };
    return {likely.total() - reach(fast, weights.low), likely.total() + reach(slow, weights.high)};
}

std::vector<double> replicaCounts(double own) {
    std::vector<double> counts{own};
    for (std::uint64_t count = 1; static_cast<double>(count) <= std::max(32.0, 4 * own); count *= 2) {
        counts.push_back(static_cast<double>(count));
    }
    std::ranges::sort(counts);
    counts.erase(std::ranges::unique(counts).begin(), counts.end());
    return counts;
}

} // namespace

Result<Adviser> Adviser::of(const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
                            std::set<const Fact*>* usedFacts) {
    return resolveWorkload(scenario, catalog, prices).and_then([&](Workload resolved) {
        const auto workload = std::make_shared<const Workload>(std::move(resolved));
        Adviser adviser(workload, Environment(workload->region, workload->network, catalog, prices,
                                              Estimate::Likely, usedFacts));
        return featureStoresFor(adviser.environment_, *workload).map([&](std::vector<FeatureStore> stores) {
            adviser.featureStores_ = std::move(stores);
            return std::move(adviser);
        });
    });
}

Advice Adviser::emptyAdvice() const {
    return {{.priceVersion = environment_.prices().version(), .pricesAsOf = environment_.prices().asOf()},
            workload_,
            {},
            featureStores_};
}

Result<const FeatureStore*> Adviser::featureStoreFor(const ServingLayout& layout,
                                                     std::string_view place) const {
    const std::string_view id = layout.values.text("feature_store");
    std::vector<std::string> ids;
    for (const FeatureStore& store : featureStores_) {
        if (id.empty() || equalIgnoringCase(store.id, trimmed(id))) {
            return &store;
        }
        ids.emplace_back(store.id);
    }
    return ids.empty() ? Result<const FeatureStore*>(nullptr)
                       : badInput(fmt::format("{}.feature_store", place),
                                  inQuotes(id) + " is not a feature store.", didYouMean(id, ids));
}

Option Adviser::judged(const ServingLayout& layout, const Delivery* delivery, const FeatureStore* features,
                       bool itemized) const {
    const Workload& workload = *workload_;
    Option option{{.usersOwn = layout.values.has("id"), .isToday = layout.values.flag("current")},
                  delivery != nullptr ? delivery->layout : layout};
    Ledger ledger(environment_.prices(), workload.region, 1);
    if (delivery != nullptr) {
        option.way = wayOf(*delivery);
        option.start = coldStartOf(environment_, workload, *delivery, workload.fleet.replicasAtOnce);
        option.findings = limitsPassedBy(workload, *delivery, *option.start);
        option.advisable =
            delivery->store.traits.advisable && (option.usersOwn || !delivery->store.traits.superseded);
        option.risk = workload.usage.engineerPerHour *
                      (environment_.facts().number("work.recovery_hours") *
                       (training::lossRateOf(delivery->store) * (units::month * workload.usage.months)));
        ledger = ledgerOf(environment_, workload, *delivery, *option.start);
    }
    option.work = workOf(workload, delivery, option.findings, features);
    if (features != nullptr) {
        option.layout.values.set("feature_store", std::string(features->id));
        option.unmet = features->unmet;
        std::ranges::copy(features->findings, std::back_inserter(option.findings));
        ledger.add(features->monthly, 1, {featuresPurpose, CostKind::Storage, Per::Month});
    }
    if (itemized) {
        option.cost = ledger.itemize(delivery != nullptr ? workload.usage.runs() : 0, workload.usage.months);
        option.cost.runName = runName;
    } else if (const KnownCost known = ledger.sum(workload.usage.runs(), workload.usage.months);
               known.complete) {
        option.cost.totals = known.totals;
    }
    option.advisable =
        option.advisable && std::ranges::count(option.findings, Severity::Error, &Finding::severity) == 0;
    addServingObjections(option, workload.goal, delivery);
    addUnmetGoals(option, workload, delivery);
    return option;
}

Standing Adviser::standingOf(const Option& option) const {
    // Times within a step of each other count as the same.
    constexpr double step = 0.02;
    const auto stepsOf = [](double ratio) { return std::ceil(std::log(std::max(1.0, ratio)) / step); };
    const auto features =
        std::ranges::find(featureStores_, option.layout.values.text("feature_store"), &FeatureStore::id);
    const double late = workload_->maxColdStart ? stepsOf(option.coldStart() / *workload_->maxColdStart) : 0;
    return {!option.cost.totals,
            !option.advisable,
            option.meetsGoal()
                ? 0
                : static_cast<double>(option.unmet.size() + (features - featureStores_.begin())) + late,
            !option.objections.empty(),
            workload_->goal.minimizeTime ? stepsOf(option.coldStart() / units::second) : 0,
            option.decision().value_or(Money{})};
}

Result<Option> Adviser::sized(const ServingLayout& layout, std::string_view place) const {
    const auto features = featureStoreFor(layout, place);
    if (!features || !workload_->model) {
        return features.map([&](const FeatureStore* store) { return judged(layout, nullptr, store, false); });
    }
    const Instance& node = workload_->node();
    const ByteRate all = std::min(std::max(node.ipNetwork, std::min(node.networkBurst, 25 * units::Gbps)),
                                  environment_.facts().rate("loading.streamer_rate") * 2) *
                         workload_->nodesFor(workload_->fleet.replicasAtOnce);
    std::optional<Option> best;
    std::vector<Values> tried;
    for (const double share : {0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6, 1.0}) {
        const auto delivery = deliveryOf(environment_, *workload_, layout, all * share, place);
        if (!delivery && !best) {
            return failure(delivery);
        }
        if (delivery && std::ranges::count(tried, delivery->store.settings) == 0) {
            tried.push_back(delivery->store.settings);
            if (Option option = judged(layout, &*delivery, *features, false);
                !best || standingOf(option) < standingOf(*best)) {
                best = std::move(option);
            }
        }
    }
    return std::move(*best);
}

void Adviser::addRanges(Option& option) const {
    const Workload& workload = *workload_;
    const Facts& facts = environment_.facts();
    const ColdStart& likely = *option.start;
    const auto at = [&](Estimate estimate) {
        const Environment end(workload.region, workload.network, environment_.catalog(),
                              environment_.prices(), estimate);
        const auto delivery = deliveryOf(end, workload, option.layout, {}, "layout");
        return delivery ? coldStartOf(end, workload, *delivery, workload.fleet.replicasAtOnce) : likely;
    };
    const ColdStart slow = at(Estimate::Slow);
    const ColdStart fast = at(Estimate::Fast);
    Doubt ofFacts{.weight = facts.number("calibration.range_share")};
    ofFacts.include(slow.weights() / likely.weights());
    ofFacts.include(fast.weights() / likely.weights());
    const ModelError error{facts.number("evidence.rated_thin_error"), facts.number("loading.error"),
                           facts.number("loading.error")};
    const Range<double> factors = rangeAround(
        1, {ofFacts,
            {error.factorsFor(likely.longestStep().basis)},
            doubtOfError(workload.fleet.replicasAtOnce > 1 ? facts.number("loading.fleet_error") : 0)});
    // No doubt lets the weights come faster than the node's link.
    const auto link =
        std::ranges::find(likely.longestStep().resources, Limit::InstanceNetwork, &ResourceUse::limit);
    const double least = link == likely.longestStep().resources.end()
                             ? 0
                             : link->utilization * facts.number("network.efficiency") *
                                   (likely.longestStep().time / likely.weights());
    option.ranges.weights = {likely.weights() * std::max(factors.low, least),
                             likely.weights() * factors.high};
    option.ranges.coldStart = coldStartRange(likely, slow, fast, option.ranges.weights);
    if (const auto total = option.total()) {
        const Money waiting = option.cost.spentFor(purposes::waiting);
        const Money starting = option.cost.spentFor(purposes::starting);
        const auto startingAt = [&](const ColdStart& end) {
            return starting * ((end.image + end.engine - likely.image - likely.engine) /
                               std::max(units::second, likely.image + likely.engine) * ofFacts.weight);
        };
        const Money better = waiting * (1 - option.ranges.weights.low / likely.weights());
        const Money worse = waiting * (factors.high - 1);
        option.ranges.total = {*total - better + startingAt(fast), *total + worse + startingAt(slow)};
        option.doubt = std::max(Money{}, worse - better) * training::weightOfEachEnd;
    }
}

Option Adviser::finished(const Option& sizedOption) const {
    const Workload& workload = *workload_;
    const ServingLayout& layout = sizedOption.layout;
    const auto delivery =
        workload.model ? std::optional(deliveryOf(environment_, workload, layout, {}, "layout").value())
                       : std::nullopt;
    const FeatureStore* features = featureStoreFor(layout, "layout").value();
    Option option = judged(layout, delivery ? &*delivery : nullptr, features, true);
    option.id = layout.values.get<std::string>("id").value_or(
        delivery ? fmt::format("{}-{}", layout.storage.service,
                               shortHashOf(layoutToJson(layout, serviceInputs()).dump()))
                 : std::string(layout.values.text("feature_store")));
    option.ranges.total = {option.total().value_or(Money{}), option.total().value_or(Money{})};
    option.calibrated =
        delivery && (layout.values.has("node_scale") || layout.values.has("throughput_scale") ||
                     (workload.fleet.replicasAtOnce == 1 && loaderOf(layout) == Loader::Streamer &&
                      layout.storage.service == providers().front()->objectStore));
    if (delivery) {
        addRanges(option);
        option.resources = option.start->longestStep().resources;
        std::ranges::move(remarksOn(environment_, workload, *delivery, *option.start),
                          std::back_inserter(option.findings));
        for (const double replicas : replicaCounts(workload.fleet.replicasAtOnce)) {
            option.byReplicas.emplace_back(replicas,
                                           coldStartOf(environment_, workload, *delivery, replicas).total());
        }
        if (workload.maxColdStart && option.meetsGoal() &&
            option.ranges.coldStart.high > *workload.maxColdStart) {
            option.findings.push_back(
                {"goal_in_doubt", Severity::Warning,
                 fmt::format("The cold start may take up to {}, which would miss the goal.",
                             formatDuration(option.ranges.coldStart.high)),
                 "Time the node, the image and the engine, and enter them as startup.node_time, "
                 "startup.image_time and startup.engine_time."});
        }
    }
    if (const auto line =
            std::ranges::find_if(option.cost.lines, [](const CostLine& each) { return !each.amount; });
        line != option.cost.lines.end()) {
        const bool isNode = isComputeService(line->service) && line->per == Per::Run;
        option.findings.push_back(
            {"unpriced", Severity::Error,
             fmt::format("The price of {} in {} is unknown.",
                         isNode ? workload.cluster.priceItem : line->service + ' ' + line->item,
                         line->region),
             isNode ? "Set compute.usd_per_hour." : remedyForMissingPrice(*line)});
    }
    std::ranges::stable_sort(option.findings, std::greater{}, &Finding::severity);
    describe(option, workload, delivery ? &*delivery : nullptr, features);
    return option;
}

} // namespace stoker::serving
