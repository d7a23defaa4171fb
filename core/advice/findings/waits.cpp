// Findings about why the GPUs wait.
#include "core/advice/caching.h"
#include "core/advice/findings/inquiry.h"
#include "core/base/format.h"
#include "core/storage/client.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// The cheapest priced type with the same GPU that has enough of something for each GPU.
std::string instanceWith(const Inquiry& inquiry, const std::function<bool(const Instance&)>& suffices) {
    const Context& context = inquiry.context();
    const Instance* best = nullptr;
    Money lowest;
    for (const Instance& instance : context.catalog().instances) {
        const auto price = context.prices().find(inquiry.job().region, "ec2", instance.type);
        if (instance.gpu == context.node().gpu && instance.gpus > 0 && !price.empty() &&
            instance.type != context.node().type && suffices(instance)) {
            const Money cluster = price.front().usd * std::ceil(inquiry.job().cluster.gpus / instance.gpus);
            if (best == nullptr || cluster < lowest) {
                best = &instance;
                lowest = cluster;
            }
        }
    }
    return best == nullptr ? "" : best->type;
}

struct WayOut {
    std::string text;
    std::optional<Cure> cure;
};

/// None if there is no such type, or if the price in force would not carry over to it.
std::optional<Cure> moveTo(const Inquiry& inquiry, const std::string& type) {
    const Cluster& cluster = inquiry.job().cluster;
    const Instance* instance = inquiry.context().catalog().instance(type);
    if (instance == nullptr || cluster.pricePerHour || cluster.purchase != Purchase::OnDemand ||
        inquiry.context().catalog().instance(cluster.instance.type) == nullptr) {
        return std::nullopt;
    }
    return Cure{
        "Use " + type,
        {{"compute.instance", type},
         {"compute.gpus", cluster.gpus},
         {"compute.usable_vcpus", static_cast<double>(instance->vcpus)},
         {"training.workers_per_gpu", std::max(1.0, std::floor(1.0 * instance->vcpus / instance->gpus))}}};
}

WayOut cpuRemedy(const Inquiry& inquiry, double perNode) {
    const Context& context = inquiry.context();
    const double perGpu = perNode / context.gpusPerNode();
    if (perNode <= context.node().vcpus) {
        const double vcpus = context.node().vcpus;
        const double workers =
            std::max(inquiry.job().training.workersPerGpu, std::ceil(vcpus / context.gpusPerNode()));
        return {fmt::format("Let the loader use at least {} vCPUs on each node, with {} or more workers a "
                            "GPU. The nodes already have {}.",
                            formatWhole(perNode), formatWhole(std::ceil(perGpu)), context.node().vcpus),
                Cure{"Give the loader every vCPU",
                     {{"compute.usable_vcpus", vcpus}, {"training.workers_per_gpu", workers}}}};
    }
    const std::string larger =
        instanceWith(inquiry, [&](const Instance& each) { return each.vcpus >= perGpu * each.gpus; });
    if (!larger.empty()) {
        return {fmt::format("Use {}, which has the {} vCPUs a GPU that this takes.", larger,
                            formatWhole(std::ceil(perGpu))),
                moveTo(inquiry, larger)};
    }
    return {fmt::format("It takes {} vCPUs a GPU, which no {} instance here has. Decode on the GPU, or store "
                        "the samples preprocessed.",
                        formatWhole(std::ceil(perGpu)), context.node().gpu)};
}

void findCpuWait(Inquiry& inquiry) {
    const Duration wait = inquiry.run().timeline.waitingFor(Limit::Cpu);
    if (!inquiry.matters(wait)) {
        return;
    }
    const Job& job = inquiry.job();
    const Context& context = inquiry.context();
    const Frequency prepared =
        std::min(job.dataset.files.bytes() / job.dataset.sampleSize / context.decodePerEpoch(),
                 inquiry.option().figures.readRate / job.dataset.sampleSize);
    // Where the cores would just do, it is the workers' own reading that leaves them short.
    const double perNode =
        std::max(std::ceil(job.sampleDemand() * job.training.cpuTimePerSample / context.nodes()),
                 std::floor(context.decodersPerNode()) + 1);
    const WayOut remedy = cpuRemedy(inquiry, perNode);
    inquiry.reportWait(
        "cpu_bound", wait,
        fmt::format(
            "The loader's CPUs prepare {} samples a second, and the GPUs want {}. No storage can fix that.",
            formatNumber(prepared / units::perSecond), formatNumber(job.sampleDemand() / units::perSecond)),
        remedy.text);
    inquiry.prescribe(remedy.cure);
}

void findLatencyWait(Inquiry& inquiry) {
    const Duration wait = inquiry.run().timeline.waitingFor(Limit::Latency);
    if (!inquiry.matters(wait) || !inquiry.layout().preload) {
        return;
    }
    const Plan& plan = *inquiry.design().plan;
    const Context& context = inquiry.context();
    const Duration each = plan.path.open.delay() + plan.path.transfer.delay() + plan.path.backend.delay();
    const double needed = plan.consumer.readsPerEpoch / context.fastestEpoch() *
                          (each + plan.consumer.decodePerRead) / context.nodes();
    const bool stockMount = inquiry.layout().client == Client::Mountpoint && !inquiry.layout().tuned;
    const double inFlight = std::min(plan.consumer.readers.inFlightPerNode,
                                     stockMount ? context.facts().number("s3_clients.mountpoint_threads")
                                                : needed + plan.consumer.readers.inFlightPerNode);
    const bool small =
        !plan.io.isRandom() && plan.io.bytes() < context.facts().bytes("staging.least_shard_size");
    inquiry.reportWait(
        "latency_bound", wait,
        fmt::format("Each {} takes {}, and a node has {} in flight. More bandwidth would not help.",
                    plan.io.isRandom() ? "read" : "file", formatDuration(each), formatNumber(inFlight)),
        fmt::format("Fetch ahead with {} in flight on each node{}{}, or copy the data to NVMe once.",
                    formatCount(std::max(needed, inFlight * 2)),
                    stockMount ? " (raising --max-threads along with the workers)" : "",
                    small ? ", pack the files into shards of 100 MB or more" : ""));
    // Twice what would just do, because reads take longer under load.
    constexpr double mostForAWorker = 256;
    const double perWorker =
        std::min(mostForAWorker, std::ceil(2 * std::max(needed, inFlight) / context.workersPerNode()));
    inquiry.prescribe(Cure{fmt::format("Keep {} reads in flight a worker", formatWhole(perWorker)),
                           {{"training.reads_in_flight_per_worker", perWorker}}});
}

WayOut betterInstance(const Inquiry& inquiry, std::string_view what,
                      const std::function<bool(const Instance&)>& suffices) {
    const std::string type = instanceWith(inquiry, suffices);
    if (type.empty()) {
        return {
            fmt::format("No {} instance here has enough {}; spread the GPUs over more nodes, or read less.",
                        inquiry.context().node().gpu, what)};
    }
    return {fmt::format("Use {}, which has enough {} for each GPU.", type, what), moveTo(inquiry, type)};
}

WayOut remedyFor(const Inquiry& inquiry, Limit limit) {
    const Context& context = inquiry.context();
    const ByteRate perGpu = inquiry.job().byteDemand() / inquiry.job().cluster.gpus;
    switch (limit) {
    case Limit::InstanceNetwork: {
        WayOut remedy = betterInstance(inquiry, "network", [&](const Instance& each) {
            return each.ipNetwork * context.facts().number("network.efficiency") >= perGpu * each.gpus;
        });
        remedy.text += usesDisks(inquiry.layout()) ? "" : " A cache on NVMe also takes load off it.";
        return remedy;
    }
    case Limit::LocalDisk:
        return betterInstance(inquiry, "NVMe speed", [&](const Instance& each) {
            return each.disks.readRate >= perGpu * each.gpus;
        });
    case Limit::ClientLimit:
        return {"A larger instance would not help. Cache on NVMe, use more and smaller nodes, or choose a "
                "client or file system with a higher limit for each node."};
    case Limit::RequestRate:
        return {inquiry.layout().sharded
                    ? "Spread the shards over more prefixes, and read them in larger parts."
                    : "Pack the files into shards, or spread them over prefixes that S3 has partitioned and "
                      "enter that as dataset.prefixes."};
    case Limit::Iops:
    case Limit::Metadata:
        return {"Pack small files into shards, copy them to NVMe once, or order more operations a second."};
    default:
        return {fmt::format("Order {} of throughput, or cache on the nodes.",
                            formatRate(inquiry.job().dataset.files.bytes() / context.fastestEpoch() *
                                       inquiry.job().usage.concurrentJobs))};
    }
}

/// The resource of this kind that is busiest in the first epoch, when no cache helps.
const Resource& resourceBehind(const Inquiry& inquiry, Limit limit) {
    Routing routing = inquiry.run().trained.lastRouting;
    routing[Step::Open] = routing[Step::Remote] = routing[Step::Backend] = routing[Step::Fill] = 1;
    const Network network = inquiry.run().feed.network(routing);
    const auto load = [&](const Station& station) {
        return station.resource().limit == limit
                   ? utilization(station, inquiry.design().plan->consumer.readers, units::perSecond,
                                 Credits::Spent)
                   : 0;
    };
    return std::ranges::max_element(network.stations(), {}, load)->resource();
}

void findResourceWaits(Inquiry& inquiry) {
    using enum Limit;
    for (const Limit limit :
         {ClientLimit, InstanceNetwork, Throughput, Iops, Metadata, RequestRate, LocalDisk}) {
        if (const Duration wait = inquiry.run().timeline.waitingFor(limit); inquiry.matters(wait)) {
            const auto& phases = inquiry.run().timeline.phases();
            const Phase& worst = *std::ranges::max_element(phases, {}, [&](const Phase& phase) {
                return phase.limit == limit && phase.epochs > 0 ? phase.duration - phase.computing
                                                                : Duration{};
            });
            const Resource& resource = resourceBehind(inquiry, limit);
            const WayOut remedy =
                resource.remedy.empty() ? remedyFor(inquiry, limit) : WayOut{std::string(resource.remedy)};
            inquiry.reportWait(fmt::format("{}_bound", nameOf(limit)), wait,
                               fmt::format("The GPUs want {} and get {}. The limit is: {}.",
                                           formatRate(inquiry.job().byteDemand()), formatRate(worst.rate),
                                           resource.name),
                               remedy.text);
            inquiry.prescribe(remedy.cure);
        }
    }
}

void findSpentCredits(Inquiry& inquiry) {
    Duration before;
    double epochs = 0;
    for (const Phase& phase : inquiry.run().timeline.phases()) {
        if (phase.limit == Limit::BurstCredits && rentsGpus(phase.kind)) {
            const bool training = phase.epochs > 0;
            const Duration wait =
                training ? inquiry.run().timeline.waitingFor(Limit::BurstCredits) : phase.duration;
            inquiry.reportWait(
                "burst_credits", wait,
                fmt::format(
                    "Burst credits run out after {}, {}. Reads then fall to {}{}, so a short trial says "
                    "little.",
                    formatDuration(before),
                    training ? fmt::format("in epoch {}", formatWhole(std::floor(epochs) + 1))
                             : "during the copy",
                    formatRate(phase.rate),
                    training ? fmt::format(" and the GPUs to {} busy", formatPercent(phase.gpuUtilization()))
                             : ""),
                training ? "Copy the data to NVMe once, or switch to Provisioned or Elastic throughput."
                         : "Switch to Provisioned or Elastic throughput.");
            return;
        }
        before += rentsGpus(phase.kind) ? phase.duration : Duration{};
        epochs += phase.epochs;
    }
}

void findLazyLoad(Inquiry& inquiry) {
    if (inquiry.layout().preload) {
        return;
    }
    Layout preloaded = inquiry.layout();
    preloaded.preload = true;
    const auto other = evaluate(inquiry.context(), preloaded);
    const Duration wait =
        other ? std::max(Duration{}, inquiry.run().timeline.rented() - (*other)->run().timeline.rented())
              : Duration{};
    const Duration loading = inquiry.site().load ? inquiry.site().load->duration : Duration{};
    inquiry.report(
        {"lazy_load", inquiry.matters(wait) ? Severity::Warning : Severity::Info,
         fmt::format("Linking imports only names, whatever the import policy: each file comes from its "
                     "source when it is first read. That adds {} to the run.",
                     formatDuration(wait)),
         fmt::format("Preload before the GPUs start{}, which takes about {}.",
                     inquiry.layout().client == Client::EfsUtils ? "" : " with a parallel lfs hsm_restore",
                     formatDuration(loading)),
         inquiry.costOfWaiting(wait), wait});
}

void findSmallCache(Inquiry& inquiry) {
    const Layout& layout = inquiry.layout();
    const Context& context = inquiry.context();
    const RunFigures& figures = inquiry.option().figures;
    const Bytes needed = dataOnEachNode(context, inquiry.site());
    const bool sharesShuffle = context.nodes() > 1 && inquiry.job().training.shuffle == Shuffle::Global;
    if (usesDisks(layout) && cachedShare(context, inquiry.site(), layout) < 1) {
        const std::string larger = instanceWith(inquiry, [&](const Instance& each) {
            return each.disks.size * context.facts().number("node.nvme_usable_share") >= needed;
        });
        inquiry.report(
            {"cache_too_small", Severity::Warning,
             fmt::format("Each node reads {} but caches {}. With the {} policy, {} of the last epoch's reads "
                         "hit, and a run fetches {}.",
                         formatBytes(needed), formatBytes(layout.cacheSize.value_or(Bytes{})),
                         nameOf(layout.cachePolicy.value_or(CachePolicy::Keep)),
                         formatPercent(figures.hitRatio), formatBytes(figures.readFromStorage)),
             fmt::format("{}More nodes add cache only if each keeps the same part of the data in every epoch "
                         "(a per-node shuffle).",
                         larger.empty() ? "" : fmt::format("The drives of {} hold it all. ", larger))});
        inquiry.prescribe(moveTo(inquiry, larger));
    } else if (layout.cache == Cache::NvmeCache && sharesShuffle && figures.readFromStorage > needed * 2) {
        inquiry.report(
            {"slow_warmup", Severity::Info,
             fmt::format("Under a global shuffle every node must meet every file before its cache is warm, "
                         "so a run fetches {}, {} times the dataset.",
                         formatBytes(figures.readFromStorage),
                         formatNumber(figures.readFromStorage / needed)),
             "If the training allows it, give each node a fixed part of the data (a per-node shuffle)."});
    }
}

void findSlowStart(Inquiry& inquiry) {
    const Timeline& timeline = inquiry.run().timeline;
    if (const Duration listing = timeline.timeIn(PhaseKind::List); inquiry.matters(listing)) {
        inquiry.reportWait("listing", listing,
                           fmt::format("Listing {} files takes {} before the first step.",
                                       formatCount(inquiry.site().files().files()), formatDuration(listing)),
                           "Give the loader a manifest of the files, or pack them into shards.");
    }
    if (const Duration copying = timeline.timeIn(PhaseKind::Copy); inquiry.matters(copying)) {
        inquiry.report(
            {"staging", Severity::Info,
             fmt::format("The GPUs are rented, and idle, for the {} in which the nodes copy the data.",
                         formatDuration(copying)),
             "Keep the nodes between runs, or cache while the first epoch trains.",
             inquiry.costOfWaiting(copying), copying});
    }
}

void findStockClient(Inquiry& inquiry) {
    if (inquiry.layout().tuned) {
        return;
    }
    const Money saving = inquiry.savingFrom([](Layout& layout) { layout.tuned = true; });
    if (inquiry.matters(saving)) {
        inquiry.report({"stock_client", Severity::Warning,
                        fmt::format("{} runs with its stock settings, which cost {} more than tuned ones.",
                                    traitsOf(*inquiry.layout().client).label, formatMoney(saving)),
                        "Set \"tuned\": true in the layout, and mount as its deployment files show.",
                        saving});
    }
}

} // namespace

void findWaits(Inquiry& inquiry) {
    findCpuWait(inquiry);
    findLatencyWait(inquiry);
    findResourceWaits(inquiry);
    findSpentCredits(inquiry);
    findLazyLoad(inquiry);
    findSmallCache(inquiry);
    findSlowStart(inquiry);
    findStockClient(inquiry);
}

} // namespace stoker
