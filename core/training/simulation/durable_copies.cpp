#include "core/training/simulation/durable_copies.h"

#include "core/evaluation/transit.h"
#include "core/storage/local.h"
#include "core/storage/registry.h"
#include "core/training/simulation/existing_storage.h"

#include <fmt/format.h>

namespace stoker::training {

/// By the keys of a layout that each depends on.
struct KnownForms {
    std::map<std::tuple<bool, std::optional<Bytes>, std::optional<ShardFormat>>, DatasetForm> forms;
    std::map<std::tuple<const SizeHistogram*, const StorageClass*, bool, bool>,
             std::shared_ptr<const DurableCopies>>
        copiesApart;
};

namespace {

constexpr Resource packingCores{"Packing CPU", Limit::Cpu, Scope::PerNode};

bool isOfKind(std::string_view service, ServiceKind kind) {
    return findService(service)->info().kind == kind;
}

/// Data that is "on" a view of a bucket is in the object store.
std::string_view homeServiceOf(const Context& context, const Layout& layout) {
    const std::string_view home = context.job().dataset.home;
    return layout.moveHome || isOfKind(home, ServiceKind::BucketView) ? context.provider().objectStore : home;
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

Transfer packingOf(const Context& context, const DurableCopies& copies, const Layout& layout) {
    const SizeHistogram& originals = context.job().dataset.files;
    const StorageSystem& destination = copies.source();
    const Instance& node = copierBetween(context, context.cluster(), copies.home, destination);
    const Io reading = bulkIo(copies.home, originals, node, layout.homeClass);
    const Duration cpuTime = context.facts().time("staging.pack_cpu_time");
    Leg perFile = uncachedRead(context, copies.home, reading);
    perFile.hold(packingCores, cpuTime, {static_cast<double>(node.vcpus)});
    perFile.add(writeAcross(context, destination, bulkIo(destination, *copies.form.shards, node)),
                copies.form.shards->files() / originals.files());
    Transfer packing = stageFiles(context, context.cluster(), perFile, originals, node);
    addListing(packing, readAcross(context, copies.home, reading).listing, originals);
    return packing;
}

Transfer indexingOf(const Context& context, const StorageSystem& home, const Layout& layout) {
    const SizeHistogram& shards = context.job().dataset.files;
    const Instance& node = copierBetween(context, context.cluster(), home, home);
    // Each shard is fetched in one piece.
    Io reading = bulkIo(home, shards, node, layout.homeClass);
    reading.bulk = false;

    Transfer indexing =
        stageFiles(context, context.cluster(), uncachedRead(context, home, reading), shards, node);
    addListing(indexing, readAcross(context, home, reading).listing, shards);
    return indexing;
}

/// Reading every original from one store, in a class, and writing it to another.
Transfer copyOfOriginals(const Context& context, const StorageSystem& from, const StorageClass* storageClass,
                         const StorageSystem& to) {
    const SizeHistogram& files = context.job().dataset.files;
    const Instance& node = copierBetween(context, context.cluster(), from, to);
    const Io reading = bulkIo(from, files, node, storageClass);
    Transfer copy = stageFiles(context, context.cluster(),
                               copyOperationOf(context, uncachedLoad(from, reading),
                                               {&to, Operation::Write, bulkIo(to, files, node)}),
                               files, node);
    addListing(copy, readAcross(context, from, reading).listing, files);
    return copy;
}

std::optional<Migration> migrationTo(const Context& context, const StorageSystem& home) {
    const ExistingStorage* old = existingHome(context);
    if (old == nullptr || (old->store.service == home.service && old->changeTo(home.settings))) {
        return std::nullopt;
    }
    return Migration{copyOfOriginals(context, old->store, context.job().presentClass(), home),
                     monthlyChargesOf(old->store), old->store.traits.durability()};
}

/// Data that is in a class already pays nothing to enter it, and pays to leave it for the warmest.
void addClassChange(const Context& context, DurableCopies& copies, const Layout& layout) {
    const StorageSystem& home = copies.home;
    const StorageClass* present = layout.moveHome ? &standardClass : context.job().presentClass();
    if (layout.isInColderClass()) {
        Archival archival = home.service->archival(home, home.contents.holdings.front(), layout.bulkRestore);
        if (layout.homeClass == present) {
            archival.transition.clear();
            archival.minimumStay = {};
        }
        for (auto* meters :
             {&archival.transition, &archival.monthly, &archival.restore, &archival.restoredCopy}) {
            stampRegion(*meters, home);
        }
        copies.archival = std::move(archival);
    } else if (present != &standardClass && !copies.migration &&
               std::ranges::count(home.service->info().colderClasses, present) > 0) {
        copies.upload = home.service->archival(home, {&context.job().dataset.files, present}, true).restore;
        stampRegion(copies.upload, home);
        std::ranges::copy(copyOfOriginals(context, home, present, home).meters,
                          std::back_inserter(copies.upload));
    }
}

void deleteOriginals(DurableCopies& copies) {
    StorageSystem rest = copies.home;
    rest.contents.holdings.erase(rest.contents.holdings.begin());
    copies.homeCharges = monthlyChargesOf(rest);
    copies.deletesOriginals = true;
}

std::shared_ptr<const DurableCopies> completeDurableCopies(const Context& context, DurableCopies copies,
                                                           const Layout& layout, Role role) {
    const Dataset& dataset = context.job().dataset;
    const StorageSystem& home = copies.home;
    copies.homeCharges = monthlyChargesOf(home);
    addClassChange(context, copies, layout);
    if (layout.sharded && !dataset.keepOriginals && dataset.changedSharePerMonth <= 0 &&
        !layout.isInColderClass() && home.service->id() == context.provider().objectStore) {
        deleteOriginals(copies);
    }
    if (!dataset.uploaded) {
        copies.upload =
            Leg{}
                .add(home.write(bulkIo(home, dataset.files, context.stagingNode())), dataset.files.files())
                .meters;
        stampRegion(copies.upload, home);
    }
    if (copies.shardBucket) {
        copies.shardCharges = monthlyChargesOf(*copies.shardBucket);
    }
    if (layout.sharded) {
        copies.packing = packingOf(context, copies, layout);
        const Layout* today = context.job().today();
        copies.alreadyPacked =
            today != nullptr && today->sharded && !copies.migration &&
            (roleOf(context, *today) == Role::Home &&
             today->storage.service != context.provider().objectStore) ==
                (&copies.source() == &home && home.service->id() != context.provider().objectStore);
    } else if (dataset.isInShards()) {
        // Shards that are copied from another region are counted after they have crossed.
        const bool crosses = dataset.region != context.job().region && role == Role::Copy;
        copies.indexing =
            crosses ? indexingOf(context, bucketHolding(context, {.holdings = {{&dataset.files}}}), {})
                    : indexingOf(context, home, layout);
    }
    return std::make_shared<const DurableCopies>(std::move(copies));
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

/// What a sample takes beyond the reads that bring its bytes. Shards are read in order, and take none.
double lookupsFor(const Dataset& dataset, const Layout& layout, Bytes eachRead) {
    const bool looksUp = dataset.readsPerSample > 1 && !layout.sharded;
    return looksUp ? std::max(0.0, dataset.readsPerSample * (eachRead / dataset.sampleSize) - 1) : 0;
}

DatasetForm newFormOf(const Context& context, const Layout& layout) {
    const Dataset& dataset = context.job().dataset;
    DatasetForm form{.shards = layout.sharded ? shardsOf(context, layout) : nullptr};
    form.files = layout.sharded ? form.shards.get() : &dataset.files;
    if (dataset.access == Access::Random) {
        form.randomRequest = meanRequest(*form.files, dataset.requestSize);
    }
    const Instance& node = context.node();
    const Io io{.files = form.files,
                .randomRequest = form.randomRequest,
                .node = &node,
                .workers = context.workersPerNode()};
    form.lookups = lookupsFor(dataset, layout, io.bytes());
    form.onNode = std::make_shared<const NodeLegs>(nodeLegsOf(io, context.facts(), form.lookups));
    const Io copying{.files = form.files, .node = &node, .workers = static_cast<double>(node.vcpus)};
    form.copyToDrives = std::make_shared<const Leg>(
        node.disks.size > Bytes{} ? writeToDisks(copying, context.facts()) : Leg{});
    return form;
}

KnownForms& knownFormsOf(const Context& context) {
    std::shared_ptr<KnownForms>& known = context.rememberedForms();
    known = known ? known : std::make_shared<KnownForms>();
    return *known;
}

} // namespace

Bytes largestShardFor(const Context& context) {
    const Facts& facts = context.facts();
    const double shardsWanted =
        facts.number("staging.shards_per_worker") * context.workersPerNode() * context.nodes();
    return std::clamp(context.job().dataset.files.bytes() / shardsWanted,
                      facts.bytes("staging.least_shard_size"), facts.bytes("staging.shard_size"));
}

void completeShards(const Context& context, Layout& layout) {
    if (!layout.sharded) {
        layout.shardSize.reset();
        layout.shardFormat.reset();
        return;
    }
    const Bytes size = largestShardFor(context);
    layout.shardSize = layout.shardSize.value_or(units::MB * std::floor(size / units::MB));
    layout.shardFormat = layout.shardFormat.value_or(ShardFormat::WebDataset);
}

DatasetForm formOf(const Context& context, const Layout& layout) {
    auto& forms = knownFormsOf(context).forms;
    const auto [entry, isNew] = forms.try_emplace({layout.sharded, layout.shardSize, layout.shardFormat});
    if (isNew) {
        entry->second = newFormOf(context, layout);
    }
    return entry->second;
}

Role roleOf(const Context& context, const Layout& layout) {
    const Job& job = context.job();
    const bool onBucket = layout.storage.service == context.provider().objectStore;
    // Only a bucket can be read from another region.
    const bool withinReach =
        job.dataset.region == job.region || (onBucket && !layout.copyToRegion && !layout.sharded);
    // A home on volumes is one node's volumes, from which those of the others are filled. Today's are full.
    const bool fillsOtherNodes =
        context.nodes() > 1 && !layout.current && isOfKind(layout.storage.service, ServiceKind::Volumes);
    if (layout.storage.service == homeServiceOf(context, layout) && withinReach && !fillsOtherNodes) {
        return Role::Home;
    }
    return onBucket && layout.sharded ? Role::ShardBucket : Role::Copy;
}

bool savesOnStorage(const Context& context, const Layout& layout) {
    return context.job().checkpoints && layout.checkpointTo == &toSharedStorage &&
           layout.storage.service != context.provider().objectStore;
}

Contents contentsOf(const Context& context, const DatasetForm& form, const Layout& layout) {
    const Job& job = context.job();
    const Role role = roleOf(context, layout);
    Contents contents = emptyContents(context);
    contents.prefixes = role == Role::Home || isOfKind(layout.storage.service, ServiceKind::BucketView)
                            ? job.dataset.prefixes
                            : 1;
    // Nothing else is sized by it, so searches with another shuffle can share their sizes.
    contents.shareOnEachNode =
        isOfKind(layout.storage.service, ServiceKind::Volumes) ? contents.shareOnEachNode : 1;
    if (role == Role::Home) {
        contents.holdings.push_back(originalsOf(context, layout));
    }
    if (role != Role::Home || layout.sharded) {
        contents.holdings.push_back({form.files, &standardClass, context.runInterval()});
    }
    contents.importedFromBucket =
        role == Role::Copy &&
        (layout.sharded || (homeServiceOf(context, layout) == context.provider().objectStore &&
                            job.dataset.region == job.region));
    contents.sourceClass = layout.sharded ? &standardClass : layout.homeClass;
    if (savesOnStorage(context, layout)) {
        contents.checkpoint = job.checkpoints->size;
        contents.checkpointsKept = job.checkpoints->keep;
    }
    contents.otherWrites = job.training.writePerEpoch;
    return contents;
}

SizingRequest sizingRequestFor(const Context& context, const DatasetForm& form, const Layout& layout,
                               const Target& target) {
    const bool isHome = roleOf(context, layout) == Role::Home;
    return {findService(layout.storage.service),
            layout.storage.settings,
            contentsOf(context, form, layout),
            target,
            &context.node(),
            layout.client,
            isHome ? std::string_view(context.job().dataset.region) : std::string_view()};
}

std::shared_ptr<const DurableCopies> durableCopiesAt(const Context& context, const DatasetForm& form,
                                                     const Layout& layout, StorageSystem home) {
    DurableCopies copies{.form = form, .home = std::move(home)};
    if (!layout.current) {
        copies.migration = migrationTo(context, copies.home);
    }
    return completeDurableCopies(context, std::move(copies), layout, Role::Home);
}

Result<StorageSystem> homeAsItStands(const Context& context, const Layout& layout) {
    const Job& job = context.job();
    const Service* service = findService(homeServiceOf(context, layout));
    const Layout* described = layoutDescribingHome(context, *service);
    SizingRequest request{.service = service,
                          .entered = described != nullptr ? described->storage.settings : Values{},
                          .contents = emptyContents(context),
                          .node = &context.node(),
                          .region = job.dataset.region};
    request.contents.holdings = {originalsOf(context, layout)};
    request.contents.prefixes = job.dataset.prefixes;
    request.contents.nodes = request.contents.shareOnEachNode = 1;
    auto home = provision(context, request);
    if (!home && described != nullptr && described->current && home.error().isOutgrown()) {
        return *home.error().nextLegal;
    }
    if (!home && described != nullptr) {
        return tl::unexpected(
            explain(context, home.error(), fmt::format("layouts[{}]", described - job.layouts.data())));
    }
    if (!home) {
        const SettingProblem& problem = home.error().problems.front();
        return badInput("dataset.home",
                        fmt::format("The data cannot be on {} as it stands ({}): {}", service->name(),
                                    problem.key, problem.message),
                        "Describe that system in a layout marked \"current\", or name another home.");
    }
    if (home->traits.onlyCaches) {
        return badInput("dataset.home",
                        fmt::format("{} is a cache, and never the home of any data.", service->name()),
                        "Name the service behind it.");
    }
    return std::move(*home);
}

Result<std::shared_ptr<const DurableCopies>>
durableCopiesApart(const Context& context, const DatasetForm& form, const Layout& layout) {
    auto& known = knownFormsOf(context)
                      .copiesApart[{form.files, layout.homeClass, layout.bulkRestore, layout.moveHome}];
    if (known) {
        return known;
    }
    auto home = homeAsItStands(context, layout);
    if (!home) {
        return failure(home);
    }
    DurableCopies copies{.form = form, .home = std::move(*home)};
    if (layout.moveHome) {
        copies.migration = migrationTo(context, copies.home);
    }
    if (layout.sharded) {
        Contents shards = emptyContents(context);
        shards.holdings = {{form.files}};
        copies.shardBucket = bucketHolding(context, std::move(shards));
    }
    known = completeDurableCopies(context, std::move(copies), layout, Role::Copy);
    return known;
}

} // namespace stoker::training
