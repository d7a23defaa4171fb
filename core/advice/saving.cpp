#include "core/advice/saving.h"

#include "core/advice/transit.h"
#include "core/storage/local.h"

namespace stoker {
namespace {

double writingNodes(const Context& context) {
    return context.job().checkpoints->oneWriter ? 1 : context.nodes();
}

/// Every writing GPU saves its own part as a file.
SizeHistogram checkpointFiles(const Context& context) {
    const double writers = writingNodes(context) * context.gpusPerNode();
    return SizeHistogram::uniform(writers, context.job().checkpoints->size / writers);
}

Readers checkpointStreams(const Context& context, double nodes) {
    return {nodes, context.gpusPerNode() * context.facts().number("checkpoint.streams_per_gpu")};
}

} // namespace

Save saveTo(const Context& context, const Store& store, std::optional<Client> client, bool tuned) {
    const SizeHistogram files = checkpointFiles(context);
    Io io = bulkIo(store, files, context.node());
    if (client && io.client != Client::Sdk) {
        io.client = *client;
        io.tuned = tuned;
    }
    const Leg write = writeAcross(context, store, io);
    Save save{.write = moveFiles(write, files, 1, checkpointStreams(context, writingNodes(context))),
              // What one node wrote, every node needs.
              .restore =
                  moveFiles(readForCopy(context, store, io), files, context.nodes() / writingNodes(context),
                            checkpointStreams(context, context.nodes()))};
    save.load.addLoad(write, files.files());
    // Credits are not counted on: the epochs, or earlier saves, may have spent them.
    Network network;
    network.add(write);
    save.write.duration =
        std::max(write.roundTrips,
                 files.files() / solve(network, checkpointStreams(context, writingNodes(context))).rate);
    return save;
}

std::optional<CommonSaves> commonSaves(const Context& context) {
    const auto& checkpoints = context.job().checkpoints;
    if (!checkpoints) {
        return std::nullopt;
    }
    if (context.rememberedSaves()) {
        return *context.rememberedSaves();
    }
    const SizeHistogram files = checkpointFiles(context);
    const Instance& node = context.node();
    CommonSaves common{.bucket = bucketHolding(
                           context, {.checkpoint = checkpoints->size, .checkpointsKept = checkpoints->keep})};
    const Io io = bulkIo(common.bucket, files, node);
    common.bucketStanding = standingOf(common.bucket);
    common.toBucket = saveTo(context, common.bucket);
    common.exportCharges = Leg{}.add(common.bucket.service->write(common.bucket, io), files.files()).meters;
    common.toHostMemory = files.meanSize() / node.hostToGpu;
    common.onEachWriter = checkpoints->size / writingNodes(context);
    if (node.disks.size > Bytes{}) {
        common.toLocalDisks = moveFiles(writeToDisks(io, context.facts()), files, 1,
                                        checkpointStreams(context, writingNodes(context)))
                                  .duration;
    }
    // A run ends with a save, however short it is.
    constexpr double rounding = 1e-9;
    common.saves = std::max(1.0, std::ceil(context.computeTime() / checkpoints->every * (1 - rounding)));
    context.rememberedSaves() = std::make_shared<const CommonSaves>(common);
    return common;
}

bool savesInBackground(const Layout& layout) {
    return layout.checkpointTo == CheckpointRoute::NvmeThenS3 ||
           layout.checkpointMode == CheckpointMode::Async;
}

Saving leastSavingOf(const Context& context, const CommonSaves& common, const Save* durable,
                     const Layout& layout, Duration leastInterval) {
    const Facts& facts = context.facts();
    const bool staged = layout.checkpointTo == CheckpointRoute::NvmeThenS3;
    const Duration durableWrite = durable != nullptr ? durable->write.duration : Duration{};
    const Duration firstWrite = staged ? common.toLocalDisks : durableWrite;
    const bool asynchronous = layout.checkpointMode == CheckpointMode::Async;
    Saving saving{.pause = common.toHostMemory,
                  .restoreTime = durable != nullptr ? durable->restore.duration : Duration{}};
    if (asynchronous) {
        saving.pause += facts.time("checkpoint.async_pause") +
                        std::min(firstWrite, leastInterval) * facts.number("checkpoint.async_slowdown");
        saving.unsafeFor = firstWrite;
    } else {
        saving.pause += firstWrite;
    }
    saving.unsafeFor += staged ? durableWrite : Duration{};
    // The last save must be safe before the nodes go.
    saving.pause += saving.unsafeFor / common.saves;
    return saving;
}

Saving savingOf(const Context& context, const CommonSaves& common, const Save& durable, const Layout& layout,
                Duration interval) {
    Saving saving = leastSavingOf(context, common, &durable, layout, interval);
    // No other save can start until the one before is safe.
    saving.pause += std::max(Duration{}, saving.unsafeFor - interval) * (1 - 1 / common.saves);
    return saving;
}

} // namespace stoker
