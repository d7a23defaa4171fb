#include "core/advice/tiers.h"

#include "core/advice/caching.h"
#include "core/base/format.h"

#include <fmt/format.h>

namespace stoker {
namespace {

std::string capacityText(const Station& station, Credits credits) {
    const Capacity& capacity = station.declared->capacity;
    const std::string_view scope = station.resource().scope == Scope::PerNode ? " a node" : "";
    if (const auto* rate = std::get_if<ByteRate>(&capacity)) {
        return fmt::format(
            "{}{}", formatRate(*rate * (credits == Credits::Available ? station.declared->burst.factor : 1)),
            scope);
    }
    if (const auto* operations = std::get_if<Frequency>(&capacity)) {
        return fmt::format("{}/s{}", formatCount(*operations / units::perSecond), scope);
    }
    return fmt::format("{} at once{}", formatNumber(std::get<Slots>(capacity).count), scope);
}

/// The utilisation of the busiest resource that these steps use.
double busiestOn(const Design& design, const Run& run, std::initializer_list<Step> steps) {
    const Network all = run.feed.network(run.trained.lastRouting);
    double busiest = 0;
    for (const Station& station : all.stations()) {
        const auto uses = [&](Step step) {
            return run.trained.lastRouting[step] > 0 &&
                   std::ranges::find(run.feed.legs[step]->demands, &station.resource(), &Demand::resource) !=
                       run.feed.legs[step]->demands.end();
        };
        if (std::ranges::any_of(steps, uses)) {
            busiest = std::max(busiest, utilization(station, design.plan->consumer.readers,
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
Tier tierOfStore(std::string role, const Store& store, std::string detail) {
    const std::string title =
        store.service->id() == "s3" ? std::string(store.service->name()) : store.service->title(store);
    constexpr std::string_view separator = " · ";
    const auto split = title.find(separator);
    return {.role = std::move(role),
            .service = std::string(store.service->id()),
            .title = title.substr(0, split),
            .detail =
                split == std::string::npos ? std::move(detail) : title.substr(split + separator.size())};
}

void addStorageTiers(std::vector<Tier>& tiers, const Design& design, const Run& run) {
    const Site& site = design.site();
    const Origin& origin = design.origin();
    const bool sharded = design.layout->sharded;
    if (origin.shardBucket && origin.home.service != origin.shardBucket->service) {
        tiers.push_back(tierOfStore("Durable", origin.home, contentsText(design.job().dataset.files, false)));
        tiers.back().flow = "pack once";
        tiers.back().flowDetail = formatDuration(origin.packing->duration);
    }
    tiers.push_back(tierOfStore("Durable", origin.source(), contentsText(site.files(), sharded)));
    if (site.role != Role::Copy) {
        return;
    }
    const Duration loading =
        (design.rebuildsEachRun() ? run.timeline : run.preparation)
            .timeIn(site.isPerNode() && design.rebuildsEachRun() ? PhaseKind::Copy : PhaseKind::Preload);
    const std::string_view often = design.rebuildsEachRun() ? "load each run" : "load once";
    tiers.back().flow = design.layout->preload ? often : "lazy load";
    tiers.back().flowDetail = design.layout->preload ? formatDuration(loading) : "on first read";
    tiers.push_back(
        tierOfStore(site.isPerNode() ? "Per node" : "Shared", site.store, formatBytes(site.files().bytes())));
}

std::string savesText(const Design& design) {
    if (!*design.saves) {
        return fmt::format("{} × {}", formatWhole(design.context->nodes()), design.context->node().type);
    }
    if (savesOnStorage(*design.context, *design.layout)) {
        return fmt::format("checkpoints: {}", design.site().store.traits.shortName);
    }
    return design.layout->checkpointTo == CheckpointRoute::NvmeThenS3 ? "checkpoints: NVMe → S3"
                                                                      : "checkpoints: S3";
}

} // namespace

std::vector<ResourceUse> resourcesOf(const Design& design, const Run& run) {
    const Readers& readers = design.plan->consumer.readers;
    const Stretch& last = run.trained.last;
    const Network network = run.feed.network(run.trained.lastRouting);
    std::vector<ResourceUse> uses{{"Reads in flight", Limit::Latency,
                                   fmt::format("{} a node", formatNumber(readers.inFlightPerNode)),
                                   std::min(1.0, last.supply.rate * network.delay() / readers.inFlight())}};
    for (const Station& station : network.stations()) {
        uses.push_back({std::string(station.resource().name), station.resource().limit,
                        capacityText(station, last.credits),
                        std::min(1.0, utilization(station, readers, last.supply.rate, last.credits))});
    }
    std::ranges::stable_sort(uses, std::greater{}, &ResourceUse::utilization);
    return uses;
}

std::vector<Tier> tiersOf(const Design& design, const Run& run) {
    const Context& context = *design.context;
    const Layout& layout = *design.layout;
    const Job& job = design.job();
    const Routing& routing = run.trained.lastRouting;
    const ByteRate delivered =
        job.dataset.files.bytes() / design.plan->consumer.readsPerEpoch * run.trained.last.supply.rate;
    const auto setFlow = [&](Tier& tier, ByteRate rate, std::initializer_list<Step> steps) {
        tier.flow = formatRate(rate);
        tier.flowDetail = formatPercent(busiestOn(design, run, steps)) + " of limit";
    };
    std::vector<Tier> tiers;
    addStorageTiers(tiers, design, run);
    constexpr double worthShowing = 0.01;
    const bool cached = usesDisks(layout) || 1 - routing[Step::Remote] > worthShowing;
    if (layout.cache == Cache::NvmeCopy) {
        tiers.back().flow = "copy each run";
        tiers.back().flowDetail = formatDuration(run.timeline.timeIn(PhaseKind::Copy));
    } else if (routing[Step::Remote] < worthShowing) {
        tiers.back().flow = "until warm";
        tiers.back().flowDetail = formatBytes(design.plan->io.bytes() * run.trained.reads[Step::Remote]);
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
                               formatBytes(std::min(size, dataOnEachNode(context, design.site()))),
                               formatBytes(context.node().disks.size))
                 : fmt::format("{} hits in {}", formatPercent(1 - routing[Step::Remote]),
                               formatBytes(size))});
        setFlow(tiers.back(), delivered, {Step::Memory, Step::Disk, Step::Fill});
    }
    const Frequency samples = delivered / job.dataset.sampleSize;
    const double cpuBusy =
        samples * job.training.cpuTimePerSample / (context.nodes() * job.cluster.usableVcpus);
    tiers.push_back({"Loader", "loader",
                     fmt::format("{} workers a node", formatNumber(context.workersPerNode())),
                     fmt::format("CPU {} busy", formatPercent(cpuBusy)),
                     formatNumber(samples / units::perSecond), "samples/s"});
    tiers.push_back({"GPUs", "gpu", fmt::format("{} × {}", formatWhole(job.cluster.gpus), context.node().gpu),
                     savesText(design)});
    return tiers;
}

} // namespace stoker
