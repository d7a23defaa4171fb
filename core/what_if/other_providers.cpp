#include "core/what_if/other_providers.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/billing/ledger.h"
#include "core/evaluation/provisioning.h"
#include "core/evaluation/transit.h"
#include "core/scenario/inputs/entering.h"
#include "core/scenario/resolve/resolver.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker::what_if {
namespace {

/// The same work, without what holds only where it runs now.
Scenario portable(const Baseline& baseline) {
    const Job& job = baseline.job();
    Scenario scenario{.values = baseline.scenario().values};
    for (const auto& [key, value] : baseline.scenario().values) {
        if (key.starts_with("compute.node.") || key.starts_with("network.") ||
            isAnyOf(key,
                    {"compute.instance", "compute.usd_per_hour", "compute.platform", "compute.usable_vcpus",
                     "dataset.home", "dataset.region", "dataset.uploaded", "goal.services"})) {
            scenario.values.erase(key);
        }
    }
    scenario.values.set("compute.gpu", job.cluster.instance.gpu);
    scenario.values.set("compute.gpus", job.cluster.gpus);
    return scenario;
}

bool pricesNodes(const Baseline& baseline, const Scenario& scenario) {
    const auto job = resolveJob(scenario, baseline.catalog(), baseline.prices());
    return job && !job->nodePrice(baseline.prices()).empty();
}

ProviderOffer inCloud(const Baseline& baseline, const Provider& provider,
                      const std::vector<std::string>& asked) {
    const auto isOwn = [&](const std::string& region) { return &providerOf(region) == &provider; };
    std::vector<std::string> regions;
    std::ranges::copy_if(asked, std::back_inserter(regions), isOwn);
    if (regions.empty()) {
        regions = {std::string(provider.usualRegion)};
        std::ranges::copy_if(baseline.prices().regions(), std::back_inserter(regions), isOwn);
    }
    ProviderOffer offer{{std::string(provider.name), false, portable(baseline)}, regions.front()};
    // A region that prices only machines is of no use.
    std::erase_if(regions, [&](const std::string& region) {
        return baseline.prices().find(region, "network", "internet_out").empty();
    });
    for (const bool onDemand : {false, true}) {
        for (const std::string& region : regions) {
            Scenario tried = offer.scenario;
            tried.values.set("region", region);
            if (onDemand) {
                tried.values.erase("compute.purchase");
                tried.values.erase("compute.reserved_years");
            }
            if (pricesNodes(baseline, tried)) {
                return {{offer.name,
                         false,
                         std::move(tried),
                         {},
                         onDemand ? "On demand, since your way to buy has no price there." : ""},
                        region};
            }
        }
    }
    offer.scenario.values.set("region", offer.region);
    return offer;
}

/// Its nodes are like the job's, and its shared file system is the data's new home.
Result<ProviderOffer> inDescribedCloud(const Baseline& baseline) {
    const Values& entered = baseline.scenario().values;
    for (const char* key :
         {"compare.usd_per_gpu_hour", "compare.storage_usd_per_gb_month", "compare.storage_throughput"}) {
        if (!entered.has(key)) {
            return badInput(key, "A GPU cloud cannot be compared without this.",
                            "Give its price for a GPU, and its storage's price and throughput.");
        }
    }
    const Instance& node = baseline.job().cluster.instance;
    const std::string name = printable(entered.get<std::string>("compare.name").value_or("Your GPU cloud"));
    const auto* site = *std::ranges::find(providers(), false, &Provider::isCloud);
    ProviderOffer offer{
        {name, false, portable(baseline), {}, "On nodes like the job's, at the prices that you entered."}};
    Values& values = offer.scenario.values;
    values.erase("compute.purchase");
    values.erase("compute.reserved_years");
    for (const auto& [key, value] :
         Values{{"region", std::string(site->usualRegion)},
                {"dataset.home", std::string(describedByUser)},
                {"goal.services", std::vector{std::string(describedByUser)}},
                {"compute.usd_per_hour", entered.at<Money>("compare.usd_per_gpu_hour") * node.gpus},
                {"compute.node.gpus", static_cast<double>(node.gpus)},
                {"compute.node.vcpus", static_cast<double>(node.vcpus)},
                {"compute.node.memory", node.memory},
                {"compute.node.network", node.ipNetwork},
                {"compute.node.nvme_size", node.disks.size}}) {
        values.set(key, value);
    }
    offer.scenario.layouts = {
        {.id = "offer",
         .storage = {std::string(describedByUser),
                     {{"name", std::string("Its shared file system")},
                      {"kind", std::string("parallel")},
                      {"throughput", entered.at<ByteRate>("compare.storage_throughput")},
                      {"usd_per_gb_month", entered.at<Money>("compare.storage_usd_per_gb_month")}}},
         .tuned = true}};
    return offer;
}

/// One cloud's bill for handing the files over or taking them in.
KnownCost costOfCrossing(const Baseline& baseline, const std::string& region, bool leaves) {
    const Job& job = baseline.job();
    if (region.empty() || !providerOf(region).isCloud) {
        return {};
    }
    const SizeHistogram& files = job.dataset.files;
    const Environment environment(region, {}, baseline.catalog(), baseline.prices());
    const StorageSystem bucket = bucketHolding(environment, {.holdings = {{&files}}});
    const Io io =
        bulkIo(bucket, files, environment.stagingNode(), leaves ? job.presentClass() : &standardClass);
    Ledger ledger(baseline.prices(), region, 1);
    if (!leaves || job.dataset.home == bucket.service->id()) {
        ledger.add(leaves ? bucket.read(io).transfer.meters : bucket.write(io).meters, files.files(), {});
    }
    ledger.add({"network", "internet_out", leaves ? billedGb(files.bytes()) : 0}, 1, {});
    return ledger.sum(1, 1);
}

void addMove(const Baseline& baseline, ProviderOffer& offer, const training::OptionSummary* here) {
    const Job& job = baseline.job();
    const KnownCost out = costOfCrossing(baseline, job.dataset.region, true);
    const KnownCost in = costOfCrossing(baseline, offer.region, false);
    offer.moveCost =
        out.complete && in.complete ? std::optional(out.totals.total + in.totals.total) : std::nullopt;
    offer.moveTime = job.dataset.files.bytes() /
                     baseline.scenario()
                         .values.get<ByteRate>("compare.link")
                         .value_or(Facts(baseline.catalog().facts, "").rate("network.outside_link"));
    const training::OptionSummary* there = offer.best();
    if (here != nullptr && there != nullptr && offer.moveCost && here->total && there->total &&
        *there->total < *here->total) {
        offer.paybackRuns =
            offer.moveCost->dollars() * job.usage.runs() / (*here->total - *there->total).dollars();
    }
}

} // namespace

Result<std::vector<ProviderOffer>> onOtherProviders(const Baseline& baseline,
                                                    const Parallelism& parallelism) {
    if (baseline.scenario().kind != DocumentKind::Training) {
        return badInput("kind", "Providers are compared for one training job.",
                        "For this kind, advise on one copy of the file for each provider's region.");
    }
    const Job& job = baseline.job();
    const Values& entered = baseline.scenario().values;
    std::vector<std::string> asked =
        entered.get<std::vector<std::string>>("compare.regions").value_or(std::vector<std::string>());
    for (std::string& region : asked) {
        const auto known =
            Resolver(entered, baseline.catalog(), baseline.prices()).checkRegion("compare.regions", region);
        if (!known) {
            return failure(known);
        }
        region = *known;
    }
    std::vector<ProviderOffer> offers{
        {{std::string(job.provider().name), true, baseline.scenario()}, job.region, Money{}}};
    for (const Provider* provider : providers()) {
        if (provider->isCloud && provider != &job.provider()) {
            offers.push_back(inCloud(baseline, *provider, asked));
        }
    }
    if (std::ranges::any_of(entered, [](const Values::Entry& each) {
            return each.first.starts_with("compare.") &&
                   !isAnyOf(each.first, {"compare.regions", "compare.link"});
        })) {
        auto described = inDescribedCloud(baseline);
        if (!described) {
            return failure(described);
        }
        offers.push_back(std::move(*described));
    }
    forEachIndex(offers.size(), parallelism, [&](std::size_t index) {
        offers[index].outcome = training::quickAdviceFor(offers[index].scenario, baseline.catalog(),
                                                         baseline.prices(), training::Interest::Leader);
    });
    for (ProviderOffer& offer : std::span(offers).subspan(1)) {
        addMove(baseline, offer, offers.front().best());
    }
    std::ranges::stable_sort(offers, {}, [](const ProviderOffer& each) {
        const training::OptionSummary* best = each.best();
        const bool isPriced = best != nullptr && best->total && each.moveCost;
        return std::tuple(!isPriced, isPriced && !best->eligible,
                          isPriced ? *best->total + *each.moveCost : Money{});
    });
    return offers;
}

} // namespace stoker::what_if
