#include "core/training/simulation/checkpoint_writes.h"

#include "core/evaluation/checkpoint_load.h"
#include "core/evaluation/transit.h"
#include "core/storage/local.h"

#include <cmath>

namespace stoker::training {
namespace {

/// The processes that write, each its own file.
Readers writersOf(const Context& context) {
    const Writers writers = context.job().checkpoints->writers;
    return {writers == Writers::All ? context.nodes() : 1,
            writers == Writers::OneProcess ? 1 : context.gpusPerNode()};
}

SizeHistogram checkpointFiles(const Context& context) {
    const double writers = writersOf(context).inFlight();
    return SizeHistogram::uniform(writers, context.job().checkpoints->size / writers);
}

StorageSystem checkpointBucket(const Context& context) {
    const Checkpoints& checkpoints = *context.job().checkpoints;
    return bucketHolding(context, {.checkpoint = checkpoints.size, .checkpointsKept = checkpoints.keep});
}

/// The deployment files save through the SDK. A set-up that does not follow them saves through its own
/// client.
const Client* ownObjectClientOf(const Layout& layout) {
    const Client& client = *layout.client;
    const bool canWrite = client.readsObjects && client.onlyOn == nullptr && &client != &clients::sdk;
    return canWrite && (layout.current || !layout.tuned) ? &client : nullptr;
}

/// A save counts only on credits that were earned since the last: where their rules are published, those that
/// the epochs leave, and otherwise a few. `steadyWrite` has the bursts of the first kind.
CreditBalance creditsForOneSave(const Context& context, const Leg& steadyWrite) {
    double share = context.facts().number("checkpoint.burst_share");
    for (const Demand& demand : steadyWrite.demands) {
        if (const auto* baseline = std::get_if<ByteRate>(&demand.capacity);
            baseline != nullptr && demand.burst.factor > 1) {
            share = std::max(0.0, 1 - context.job().byteDemand() / *baseline);
        }
    }
    return CreditBalance::of(context.job().checkpoints->every * share);
}

Load checkpointLoad(const Context& context, Load load) {
    load.io.node = &context.node();
    load.io.workers = load.readers.inFlightPerNode;
    return asCheckpoint(std::move(load), context.facts(),
                        context.job().checkpoints->writers == Writers::OneProcess);
}

Load savingLoad(const Context& context, const StorageSystem& store, const SizeHistogram& files,
                const Client* client, const Layout& layout) {
    const double writerScale = layout.writerScale.value_or(1);
    return checkpointLoad(context, {.system = &store,
                                    .operation = Operation::Write,
                                    .io = {.files = &files, .client = client, .tuned = layout.tuned},
                                    .readers = writersOf(context),
                                    .corrections = {.time = 1 / writerScale,
                                                    .throughput = layout.writeThroughputScale.value_or(1),
                                                    .client = writerScale}});
}

/// Without a client, through the SDK.
CheckpointWrite checkpointWriteTo(const Context& context, const StorageSystem& store, const Client* client,
                                  const Layout& layout) {
    const SizeHistogram files = checkpointFiles(context);
    const Load saving = savingLoad(context, store, files, client != nullptr ? client : &clients::sdk, layout);
    // What one node wrote, every node needs.
    Load restoring =
        uncachedLoad(store, {.files = &files, .client = saving.io.client, .tuned = layout.tuned});
    restoring.readers = {context.nodes(), saving.readers.inFlightPerNode};

    Io inBackground = saving.io;
    inBackground.brief = false;
    const Leg steadyWrite = writeAcross(context, store, inBackground);
    const CreditBalance credits = creditsForOneSave(context, steadyWrite);

    CheckpointWrite save{.write = runCheckpoint(context, saving, {files.files()}, credits),
                         .restore = runCheckpoint(context, checkpointLoad(context, restoring),
                                                  {restoring.readers.inFlight()}, credits),
                         .path = {store.service->id(), saving.io.client->id, "write"}};
    save.load.addLoad(steadyWrite, files.files());
    if (saving.io.client->readsObjects) {
        // The metadata, the listing before old saves are removed, and what is each other rank's own.
        static const SizeHistogram small = SizeHistogram::uniform(1, units::KB);
        const double requests = 2 + context.job().cluster.gpus - files.files();
        const Leg extra =
            Leg{}.add(writeAcross(context, store, bulkIo(store, small, context.node())), requests);
        save.write.meters.insert(save.write.meters.end(), extra.meters.begin(), extra.meters.end());
    }
    return save;
}

} // namespace

double checkpointWriters(const Context& context) {
    return writersOf(context).inFlight();
}

bool savesItsOwnWay(const Context& context, const Layout& layout) {
    return context.job().checkpoints && (layout.hasMeasuredSaves() || ownObjectClientOf(layout) != nullptr);
}

CheckpointWrite checkpointWriteOf(const Context& context, const StorageSystem* store, const Layout& layout) {
    if (store == nullptr) {
        // The time that was measured on a route through NVMe is that of the first write.
        return checkpointWriteTo(context, checkpointBucket(context), ownObjectClientOf(layout),
                                 layout.savesViaNvme() ? Layout{} : layout);
    }
    return checkpointWriteTo(context, *store,
                             layout.client->readsObjects ? ownObjectClientOf(layout) : layout.client, layout);
}

Transfer saveToNodeDrives(const Context& context, const Layout& layout) {
    const StorageSystem drives = nodeDrives(context.facts());
    const SizeHistogram files = checkpointFiles(context);
    Load saving = savingLoad(context, drives, files, &clients::block, layout);
    saving.corrections.nodeDrives = saving.corrections.throughput;
    return runCheckpoint(context, saving, {files.files()}, creditsForOneSave(context, {}));
}

std::optional<CommonCheckpointWrites> commonCheckpointWrites(const Context& context) {
    const auto& checkpoints = context.job().checkpoints;
    if (!checkpoints) {
        return std::nullopt;
    }
    if (context.rememberedSaves()) {
        return *context.rememberedSaves();
    }
    const SizeHistogram files = checkpointFiles(context);
    const Instance& node = context.node();
    CommonCheckpointWrites common{.bucket = checkpointBucket(context)};
    common.bucketCharges = monthlyChargesOf(common.bucket);
    common.toBucket = checkpointWriteTo(context, common.bucket, nullptr, {});
    common.exportCharges =
        Leg{}.add(common.bucket.write(bulkIo(common.bucket, files, node)), files.files()).meters;
    common.toHostMemory =
        files.meanSize() / std::min(node.hostToGpu, context.facts().rate("checkpoint.serialise_rate"));
    common.onEachWriter = checkpoints->size / writersOf(context).nodes;
    if (node.disks.size > Bytes{}) {
        common.toLocalDisks = saveToNodeDrives(context, {});
    }
    // A run ends with a save, however short it is.
    constexpr double rounding = 1e-9;
    common.saves = std::max(1.0, std::ceil(context.computeTime() / checkpoints->every * (1 - rounding)));
    context.rememberedSaves() = std::make_shared<const CommonCheckpointWrites>(common);
    return common;
}

bool savesInBackground(const Layout& layout) {
    return layout.savesViaNvme() || layout.checkpointMode == CheckpointMode::Async;
}

CheckpointOverhead leastCheckpointOverheadOf(const Context& context, const CommonCheckpointWrites& common,
                                             SaveSteps steps, const Layout& layout, Duration leastInterval) {
    const Facts& facts = context.facts();
    const Duration durableWrite = steps.durable->write.duration;
    const Duration firstWrite = steps.local != nullptr ? steps.local->duration : durableWrite;
    CheckpointOverhead overhead{.pause = firstWrite, .restoreTime = steps.durable->restore.duration};
    if (layout.checkpointMode == CheckpointMode::Async) {
        overhead.pause =
            (facts.time("checkpoint.async_pause") + common.toHostMemory) / layout.writerScale.value_or(1);
        overhead.cost = std::min(firstWrite, leastInterval) * facts.number("checkpoint.async_slowdown");
        overhead.unsafeFor = firstWrite;
    }
    overhead.unsafeFor += steps.local != nullptr ? durableWrite : Duration{};
    // The last save must be safe before the nodes go.
    overhead.cost += overhead.pause + overhead.unsafeFor / common.saves;
    return overhead;
}

CheckpointOverhead checkpointOverheadOf(const Context& context, const CommonCheckpointWrites& common,
                                        SaveSteps steps, const Layout& layout, Duration interval) {
    CheckpointOverhead overhead = leastCheckpointOverheadOf(context, common, steps, layout, interval);
    if (layout.checkpointMode != CheckpointMode::Async) {
        overhead.basis = (steps.local != nullptr ? *steps.local : steps.durable->write).basis;
    }
    // No other save can start until the one before is safe.
    const Duration queued = std::max(Duration{}, overhead.unsafeFor - interval) * (1 - 1 / common.saves);
    overhead.pause += queued;
    overhead.cost += queued;
    return overhead;
}

} // namespace stoker::training
