#include "core/training/tiers.h"

#include "core/base/format.h"
#include "core/evaluation/resource_use.h"
#include "core/training/simulation/caching.h"

#include <fmt/format.h>

namespace stoker::training {
namespace {

/// The utilisation of the busiest resource that these steps use.
double busiestOn(const EvaluationInputs& inputs, const Run& run, std::initializer_list<Step> steps) {
    const Network all = run.feed.network(run.trained.lastRouting);
    double busiest = 0;
    for (const Station& station : all.stations()) {
        const auto uses = [&](Step step) {
            return run.trained.lastRouting[step] > 0 &&
                   std::ranges::find(run.feed.legs[step]->demands, &station.resource(), &Demand::resource) !=
                       run.feed.legs[step]->demands.end();
        };
        if (std::ranges::any_of(steps, uses)) {
            busiest = std::max(busiest, utilization(station, inputs.plan->consumer.readers,
                                                    run.trained.last.supply.rate, run.trained.last.credits));
        }
    }
    return std::min(1.0, busiest);
}

std::string contentsText(const SizeHistogram& files, bool shards) {
    return fmt::format("{} in {} {}{}", formatBytes(files.bytes()), formatCount(files.files()),
                       shards ? "shard" : "file", files.files() < 1.5 ? "" : "s");
}

/// A title's first part names the system; the rest is its size.
Tier tierOfStore(std::string role, const StorageSystem& store, std::string detail) {
    const bool isMainBucket = store.service->id() == providerOf(store.facts.region()).objectStore;
    const StorageClass* storageClass = store.contents.holdings.back().storageClass;
    const std::string_view bucket =
        storageClass == &standardClass ? store.service->name() : storageClass->label;
    const std::string title = isMainBucket ? std::string(bucket) : store.service->title(store);
    constexpr std::string_view separator = " · ";
    const auto split = title.find(separator);
    return {.role = std::move(role),
            .service = std::string(store.service->id()),
            .title = title.substr(0, split),
            .detail =
                split == std::string::npos ? std::move(detail) : title.substr(split + separator.size())};
}

void addStorageTiers(std::vector<Tier>& tiers, const EvaluationInputs& inputs, const Run& run) {
    const ProvisionedStorage& provisioned = inputs.provisioned();
    const DurableCopies& copies = inputs.copies();
    const bool sharded = inputs.layout->sharded;
    if (copies.shardBucket && copies.home.service != copies.shardBucket->service) {
        tiers.push_back(tierOfStore("Durable", copies.home, contentsText(inputs.job().dataset.files, false)));
        tiers.back().flow = "pack once";
        tiers.back().flowDetail = formatDuration(copies.packing->duration);
    }
    tiers.push_back(tierOfStore("Durable", copies.source(), contentsText(provisioned.files(), sharded)));
    if (provisioned.role != Role::Copy) {
        return;
    }
    const Duration loading =
        (inputs.rebuildsEachRun() ? run.timeline : run.preparation)
            .timeIn(provisioned.isPerNode() && inputs.rebuildsEachRun() ? PhaseKind::Copy
                                                                        : PhaseKind::Preload);
    const std::string_view often = inputs.rebuildsEachRun() ? "load each run" : "load once";
    tiers.back().flow = inputs.layout->preload ? often : "lazy load";
    tiers.back().flowDetail = inputs.layout->preload ? formatDuration(loading) : "on first read";
    tiers.push_back(tierOfStore(provisioned.isPerNode() ? "Per node" : "Shared", provisioned.store,
                                formatBytes(provisioned.files().bytes())));
}

std::string savesText(const EvaluationInputs& inputs) {
    if (!*inputs.saves) {
        return fmt::format("{} × {}", formatWhole(inputs.context->nodes()), inputs.context->node().type);
    }
    if (savesOnStorage(*inputs.context, *inputs.layout)) {
        return fmt::format("checkpoints: {}", inputs.provisioned().store.traits.shortName);
    }
    return fmt::format("checkpoints: {}{}", inputs.layout->savesViaNvme() ? "NVMe → " : "",
                       inputs.context->provider().objectStoreName);
}

} // namespace

std::vector<ResourceUse> resourcesOf(const EvaluationInputs& inputs, const Run& run) {
    const Stretch& last = run.trained.last;
    return resourceUses(run.feed.network(run.trained.lastRouting), inputs.plan->consumer.readers,
                        last.supply.rate, last.credits);
}

std::vector<Tier> tiersOf(const EvaluationInputs& inputs, const Run& run) {
    const Context& context = *inputs.context;
    const Layout& layout = *inputs.layout;
    const Job& job = inputs.job();
    const Routing& routing = run.trained.lastRouting;
    const ByteRate delivered =
        job.dataset.files.bytes() / inputs.plan->consumer.readsPerEpoch * run.trained.last.supply.rate;
    const auto setFlow = [&](Tier& tier, ByteRate rate, std::initializer_list<Step> steps) {
        tier.flow = formatRate(rate);
        tier.flowDetail = formatPercent(busiestOn(inputs, run, steps)) + " of limit";
    };
    std::vector<Tier> tiers;
    addStorageTiers(tiers, inputs, run);
    constexpr double worthShowing = 0.01;
    const bool cached = usesDisks(layout) || 1 - routing[Step::Remote] > worthShowing;
    if (layout.cache == Cache::NvmeCopy) {
        tiers.back().flow = "copy each run";
        tiers.back().flowDetail = formatDuration(run.timeline.timeIn(PhaseKind::Copy));
    } else if (routing[Step::Remote] < worthShowing) {
        tiers.back().flow = "until warm";
        tiers.back().flowDetail =
            formatBytes(inputs.plan->reading.io.bytes() * run.trained.reads[Step::Remote]);
    } else {
        setFlow(tiers.back(), delivered * routing[Step::Remote],
                {Step::Open, Step::Remote, Step::Backend, Step::Cold});
    }
    if (cached) {
        const Bytes size = layout.cacheSize.value_or(Bytes{});
        const std::string_view drives = context.node().disks.drives > 1 ? "NVMe, RAID 0" : "NVMe";
        tiers.push_back(
            {"Per node", usesDisks(layout) ? "nvme" : "memory",
             std::string(usesDisks(layout) ? drives : "Memory"),
             layout.cache == Cache::NvmeCopy
                 ? fmt::format("{} of {}",
                               formatBytes(std::min(size, dataOnEachNode(context, inputs.provisioned()))),
                               formatBytes(context.node().disks.size))
                 : fmt::format("{} hits in {}", formatPercent(1 - routing[Step::Remote]),
                               formatBytes(size))});
        setFlow(tiers.back(), delivered, {Step::Memory, Step::Disk, Step::Fill});
    }
    const Frequency samples = delivered / job.dataset.sampleSize;
    const double cpuBusy =
        samples * job.training.cpuTimePerSample / (context.nodes() * job.cluster.usableVcpus);
    tiers.push_back(
        {"Loader", "loader", fmt::format("{} workers a node", formatNumber(context.workersPerNode())),
         job.training.cpuTimePerSample > Duration{} ? fmt::format("CPU {} busy", formatPercent(cpuBusy))
                                                    : "no decoding counted",
         formatNumber(samples / units::perSecond), "samples/s"});
    tiers.push_back({"GPUs", "gpu", fmt::format("{} × {}", formatWhole(job.cluster.gpus), context.node().gpu),
                     savesText(inputs)});
    return tiers;
}

} // namespace stoker::training
