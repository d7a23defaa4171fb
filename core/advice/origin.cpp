#include "core/advice/origin.h"

#include "core/advice/transit.h"
#include "core/storage/local.h"
#include "core/storage/registry.h"

#include <fmt/format.h>

namespace stoker {
namespace {

constexpr Resource packingCores{"Packing CPU", Limit::Cpu, Scope::PerNode};

/// S3 Files is a view of a bucket, so data that is "on" it is in S3.
std::string_view homeServiceOf(const Job& job) {
    return job.dataset.home == "s3_files" ? std::string_view("s3") : std::string_view(job.dataset.home);
}

Holding originalsOf(const Context& context, const Layout& layout) {
    return {&context.job().dataset.files, layout.homeClass,
            layout.sharded ? context.horizon() : context.runInterval()};
}

Contents emptyContents(const Context& context) {
    const Job& job = context.job();
    return {.compressionRatio = job.dataset.compressionRatio,
            .nodes = context.nodes(),
            .shareOnEachNode = shareSeenByNode(job.training.shuffle, context.nodes())};
}

Transfer packingOf(const Context& context, const Origin& origin, const Layout& layout) {
    const SizeHistogram& originals = context.job().dataset.files;
    const Store& destination = origin.source();
    const Instance& node = copierBetween(context, origin.home, destination);
    const Io reading = bulkIo(origin.home, originals, node, layout.homeClass);
    const Duration cpuTime = context.facts().time("staging.pack_cpu_time");
    Leg perFile = readForCopy(context, origin.home, reading);
    perFile.hold(packingCores, cpuTime, {static_cast<double>(node.vcpus)});
    perFile.add(writeAcross(context, destination, bulkIo(destination, *origin.form.shards, node)),
                origin.form.shards->files() / originals.files());
    Transfer packing = stageFiles(context, perFile, originals, node);
    addListing(packing, readAcross(context, origin.home, reading).listing, originals);
    return packing;
}

std::shared_ptr<const Origin> completeOrigin(const Context& context, Origin origin, const Layout& layout) {
    const Dataset& dataset = context.job().dataset;
    const Store& home = origin.home;
    origin.homeStanding = standingOf(home);
    if (layout.homeClass != StorageClass::Standard) {
        Archival archival = home.service->archival(home, home.contents.holdings.front(), layout.bulkRestore);
        for (auto* meters :
             {&archival.transition, &archival.monthly, &archival.restore, &archival.restoredCopy}) {
            stampRegion(*meters, home);
        }
        origin.archival = std::move(archival);
    }
    if (!dataset.uploaded) {
        origin.upload =
            Leg{}
                .add(home.service->write(home, bulkIo(home, dataset.files, context.stagingNode())),
                     dataset.files.files())
                .meters;
        stampRegion(origin.upload, home);
    }
    if (origin.shardBucket) {
        origin.shardStanding = standingOf(*origin.shardBucket);
    }
    if (layout.sharded) {
        origin.packing = packingOf(context, origin, layout);
    }
    return std::make_shared<const Origin>(std::move(origin));
}

/// Today's layout describes the home. So does any layout of a system that only the user knows.
const Layout* layoutDescribingHome(const Context& context, const Service& home) {
    const bool onlyUserKnows = home.variants(context.facts(), context.node(), {}).empty();
    const Layout* found = nullptr;
    for (const Layout& layout : context.job().layouts) {
        if (layout.storage.service == home.id() && (layout.current || (onlyUserKnows && found == nullptr))) {
            found = &layout;
        }
    }
    return found;
}

std::shared_ptr<const SizeHistogram> shardsOf(const Context& context, const Layout& layout) {
    const SizeHistogram& files = context.job().dataset.files;
    const Bytes overhead =
        context.facts().bytes(layout.shardFormat == ShardFormat::TfRecord ? "staging.tfrecord_overhead"
                                                                          : "staging.webdataset_overhead");
    const Bytes bytes = files.bytes() + overhead * files.files();
    const double count = piecesOf(bytes, *layout.shardSize);
    return std::make_shared<const SizeHistogram>(SizeHistogram::uniform(count, bytes / count));
}

/// A request ends with its file, so a smaller file still takes one of its own.
Bytes meanRequest(const SizeHistogram& files, Bytes asked) {
    return asked * (files.sum([](Bytes size) { return size; }) /
                    files.sum([=](Bytes size) { return std::max(size, asked); }));
}

NodeLegs nodeLegsOf(const Context& context, const Form& form) {
    const Facts& facts = context.facts();
    const Io io{.files = form.files, .randomRequest = form.randomRequest, .node = &context.node()};
    NodeLegs legs{.memory = readFromMemory(io, facts)};
    if (context.node().disks.size > Bytes{}) {
        legs.disk = readFromDisks(io, facts);
        legs.fill = writeToDisks(io, facts);
        // The kernel writes behind the reader's back.
        legs.fill.roundTrips = legs.fill.streaming = {};
        legs.copyFill = writeToDisks({.files = form.files, .node = io.node}, facts);
    }
    return legs;
}

} // namespace

void completeShards(const Context& context, Layout& layout) {
    if (!layout.sharded) {
        layout.shardSize.reset();
        layout.shardFormat.reset();
        return;
    }
    const Facts& facts = context.facts();
    const double shardsWanted =
        facts.number("staging.shards_per_worker") * context.workersPerNode() * context.nodes();
    const Bytes size = std::clamp(context.job().dataset.files.bytes() / shardsWanted,
                                  facts.bytes("staging.least_shard_size"), facts.bytes("staging.shard_size"));
    layout.shardSize = layout.shardSize.value_or(units::MB * std::floor(size / units::MB));
    layout.shardFormat = layout.shardFormat.value_or(ShardFormat::WebDataset);
}

Form formOf(const Context& context, const Layout& layout) {
    const Dataset& dataset = context.job().dataset;
    Form form{.shards = layout.sharded ? shardsOf(context, layout) : nullptr};
    form.files = layout.sharded ? form.shards.get() : &dataset.files;
    if (dataset.access == Access::Random) {
        form.randomRequest = meanRequest(*form.files, dataset.requestSize);
    }
    form.onNode = std::make_shared<const NodeLegs>(nodeLegsOf(context, form));
    return form;
}

Role roleOf(const Context& context, const Layout& layout) {
    const Job& job = context.job();
    const bool onS3 = layout.storage.service == "s3";
    // Only a bucket can be read from another region.
    const bool withinReach =
        job.dataset.region == job.region || (onS3 && !layout.copyToRegion && !layout.sharded);
    // A home on EBS is one node's volumes, from which those of the others are filled. Today's are full.
    const bool fillsOtherNodes = layout.storage.service == "ebs" && context.nodes() > 1 && !layout.current;
    if (layout.storage.service == homeServiceOf(job) && withinReach && !fillsOtherNodes) {
        return Role::Home;
    }
    return onS3 && layout.sharded ? Role::ShardBucket : Role::Copy;
}

bool savesOnStorage(const Context& context, const Layout& layout) {
    return context.job().checkpoints && layout.checkpointTo == CheckpointRoute::Shared &&
           layout.storage.service != "s3";
}

Contents contentsOf(const Context& context, const Form& form, const Layout& layout) {
    const Job& job = context.job();
    const Role role = roleOf(context, layout);
    Contents contents = emptyContents(context);
    contents.prefixes = role == Role::Home || layout.storage.service == "s3_files" ? job.dataset.prefixes : 1;
    if (role == Role::Home) {
        contents.holdings.push_back(originalsOf(context, layout));
    }
    if (role != Role::Home || layout.sharded) {
        contents.holdings.push_back({form.files, StorageClass::Standard, context.runInterval()});
    }
    contents.importedFromS3 =
        role == Role::Copy &&
        (layout.sharded || (homeServiceOf(job) == "s3" && job.dataset.region == job.region));
    contents.sourceClass = layout.sharded ? StorageClass::Standard : layout.homeClass;
    if (savesOnStorage(context, layout)) {
        contents.checkpoint = job.checkpoints->size;
        contents.checkpointsKept = job.checkpoints->keep;
    }
    contents.otherWrites = job.training.writePerEpoch;
    return contents;
}

Order orderFor(const Context& context, const Form& form, const Layout& layout, const Target& target) {
    const bool isHome = roleOf(context, layout) == Role::Home;
    return {findService(layout.storage.service),
            layout.storage.settings,
            contentsOf(context, form, layout),
            target,
            layout.client,
            isHome ? std::string_view(context.job().dataset.region) : std::string_view()};
}

std::shared_ptr<const Origin> originAt(const Context& context, const Form& form, const Layout& layout,
                                       Store home) {
    return completeOrigin(context, {.form = form, .home = std::move(home)}, layout);
}

Result<std::shared_ptr<const Origin>> originApart(const Context& context, const Form& form,
                                                  const Layout& layout) {
    const Job& job = context.job();
    const Service* service = findService(homeServiceOf(job));
    const Layout* described = layoutDescribingHome(context, *service);
    Order order{.service = service,
                .entered = described != nullptr ? described->storage.settings : Values{},
                .contents = emptyContents(context),
                .region = job.dataset.region};
    order.contents.holdings = {originalsOf(context, layout)};
    order.contents.prefixes = job.dataset.prefixes;
    order.contents.nodes = order.contents.shareOnEachNode = 1;
    auto home = place(context, order);
    if (!home && described != nullptr) {
        return tl::unexpected(
            explain(context, home.error(), fmt::format("layouts[{}]", described - job.layouts.data())));
    }
    if (!home) {
        const Objection& objection = home.error().objections.front();
        return badInput("dataset.home",
                        fmt::format("The data cannot be on {} as it stands ({}): {}", service->name(),
                                    objection.key, objection.message),
                        "Describe that system in a layout marked \"current\", or name another home.");
    }
    if (home->traits.onlyCaches) {
        return badInput("dataset.home",
                        fmt::format("{} is a cache, and never the home of any data.", service->name()),
                        "Name the service behind it.");
    }
    Origin origin{.form = form, .home = std::move(*home)};
    if (layout.sharded) {
        Contents shards = emptyContents(context);
        shards.holdings = {{form.files}};
        origin.shardBucket = bucketHolding(context, std::move(shards));
    }
    return completeOrigin(context, std::move(origin), layout);
}

} // namespace stoker
