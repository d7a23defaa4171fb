#include "core/training/simulation/provisioned_storage.h"

#include "core/evaluation/transit.h"
#include "core/storage/registry.h"
#include "core/training/simulation/existing_storage.h"

#include <fmt/format.h>

namespace stoker::training {
namespace {

Target targetFor(const Context& context, const DatasetForm& form, const Layout& layout) {
    Target target = layout.cache == Cache::NvmeCopy ? Target{} : demandOf(context, form);
    if (savesOnStorage(context, layout)) {
        target.write = context.job().checkpoints->size / context.job().checkpoints->every;
    }
    return target;
}

/// A home that is deleted leaves its raised quota to a copy that is no larger.
bool takesOverQuota(const Context& context, const ProvisionedStorage& provisioned) {
    const ExistingStorage* old =
        provisioned.role == Role::Copy && provisioned.copies->migration ? existingHome(context) : nullptr;
    const auto capacity = provisioned.store.settings.get<Bytes>("capacity");
    return old != nullptr && old->overQuota && old->store.traits.family == provisioned.store.traits.family &&
           capacity && capacity <= old->settings.get<Bytes>("capacity");
}

bool canLink(const DurableCopies& copies, const StorageSystem& store) {
    const Client* usual = copies.source().traits.clients.front().client;
    return (store.traits.fetchesFromBucket && store.contents.importedFromBucket) ||
           (store.traits.fetchesFromNfs && (usual == &clients::nfs || usual == &clients::pnfs));
}

Io sourceIo(const ProvisionedStorage& provisioned, const Instance& node) {
    return bulkIo(provisioned.copies->source(), provisioned.files(), node, provisioned.copies->sourceClass());
}

void linkToSource(const Context& context, ProvisionedStorage& provisioned) {
    const StorageSystem& source = provisioned.copies->source();
    const Io io = sourceIo(provisioned, context.stagingNode());
    // The service fetches from the bucket by its own way, not through the nodes' NAT gateway.
    const ReadPath fetch =
        source.traits.reach == Reach::ObjectEndpoint ? source.read(io) : readAcross(context, source, io);
    provisioned.sourceFetch.addLoad(fetch.open).addLoad(fetch.transfer).addLoad(fetch.backend);
    provisioned.linkCharges = Leg{}.addLoad(fetch.listing, provisioned.files().files()).meters;
}

void loadByFetching(const Context& context, ProvisionedStorage& provisioned) {
    ReadPath own =
        provisioned.store.read(bulkIo(provisioned.store, provisioned.files(), context.stagingNode()));
    own.cold.addLoad(provisioned.sourceFetch, own.fetchedShare);
    const double fits = std::min(1.0, provisioned.store.traits.holdsOnly.value_or(Bytes::unlimited()) /
                                          provisioned.files().bytes());
    if (fits > 0) {
        provisioned.load = moveFiles(own.cold, provisioned.files(), fits, {1, own.restoresInFlight});
    }
}

void loadByCopy(const Context& context, ProvisionedStorage& provisioned) {
    const StorageSystem& source = provisioned.copies->source();
    const Instance& node = copierBetween(context, context.cluster(), source, provisioned.store);
    const double copies =
        provisioned.isPerNode() ? context.nodes() * provisioned.store.contents.shareOnEachNode : 1;
    provisioned.load =
        stageFiles(context, context.cluster(), loadingLeg(context, provisioned, node), provisioned.files(),
                   node, copies, provisioned.isPerNode() ? std::optional(context.nodes()) : std::nullopt);
    addListing(*provisioned.load, readAcross(context, source, sourceIo(provisioned, node)).listing,
               provisioned.files());
}

} // namespace

bool ProvisionedStorage::canBePerRun() const {
    return role == Role::Copy ? store.traits.createdOnDemand
                              : store.traits.shortestThroughputRental > Duration{};
}

Target demandOf(const Context& context, const DatasetForm& form) {
    const Io io{.files = form.files, .randomRequest = form.randomRequest};
    const Frequency reads =
        io.operationsPerPass() / context.fastestEpoch() * context.job().usage.concurrentJobs;
    return {.read = io.bytes() * reads, .opens = reads * io.opens(), .reads = reads * (1 + form.lookups)};
}

tl::expected<StorageSystem, SizingRefusal> storeFor(const Context& context, const DatasetForm& form,
                                                    const Layout& layout) {
    SizingRequest request = sizingRequestFor(context, form, layout, targetFor(context, form, layout));
    auto store = provision(context, request);
    if (!store && layout.current && store.error().isOutgrown()) {
        return *store.error().nextLegal;
    }
    // Sizes that suit the load may rule out a value that was entered, and then smaller ones must do.
    constexpr int mostHalvings = 8;
    for (int halving = 0; !store && store.error().nextLegal && halving < mostHalvings; ++halving) {
        request.target = request.target.times(0.5);
        if (auto smaller = provision(context, request)) {
            return smaller;
        }
    }
    return store;
}

void completeCheckpointRoute(const Context& context, Layout& layout) {
    if (layout.checkpointTo == nullptr) {
        const Provider& provider = context.provider();
        const ServiceInfo& service = findService(layout.storage.service)->info();
        const bool sharesNothing =
            service.id == provider.objectStore || service.kind == ServiceKind::Volumes || service.isReadOnly;
        layout.checkpointTo = sharesNothing ? provider.toBucket : &toSharedStorage;
    }
}

bool keepsExisting(const ProvisionedStorage& provisioned, const Layout& layout) {
    return provisioned.existing != nullptr &&
           (provisioned.role == Role::Home || layout.lifetime == Lifetime::Always);
}

const Finding* quotaPassedBy(const ProvisionedStorage& provisioned, const Layout& layout) {
    const auto found = std::ranges::find(provisioned.limitsPassed, "quota", &Finding::code);
    const bool raised =
        layout.current || (keepsExisting(provisioned, layout) && provisioned.existing->overQuota);
    return found == provisioned.limitsPassed.end() || raised ? nullptr : &*found;
}

const ExistingStorage* retiredCopyOf(const Context& context, const ProvisionedStorage& provisioned,
                                     const Layout& layout) {
    const Layout* today = context.job().today();
    const ExistingStorage* todays =
        today != nullptr && !layout.current ? existingStorage(context, today->storage.service) : nullptr;
    const bool staysInUse = keepsExisting(provisioned, layout) && provisioned.existing == todays;
    return todays == nullptr || todays->isHome || staysInUse ? nullptr : todays;
}

bool isAlreadyLoaded(const Context& context, const ProvisionedStorage& provisioned, const Layout& layout) {
    const Layout* today = context.job().today();
    return provisioned.role == Role::Copy && keepsExisting(provisioned, layout) && today->preload &&
           today->sharded == layout.sharded;
}

std::optional<std::string> unusable(const Context& context, const DurableCopies& copies,
                                    const StorageSystem& store, Role role) {
    const Reach reach = store.traits.reach;
    if (!context.node().inCloud() && reach != Reach::OutsideCloud && reach != Reach::ObjectEndpoint) {
        return fmt::format("{} is reached only from inside {}, and these nodes are outside {}.",
                           store.service->name(), context.provider().privateNetwork, context.provider().name);
    }
    if (store.traits.onlyCaches && (role != Role::Copy || !canLink(copies, store))) {
        return fmt::format("{} is a cache in front of a bucket in its own region or of an NFSv3 server, and "
                           "the data is on neither.",
                           store.service->name());
    }
    return std::nullopt;
}

Leg loadingLeg(const Context& context, const ProvisionedStorage& provisioned, const Instance& node) {
    return copyOperationOf(
        context, uncachedLoad(provisioned.copies->source(), sourceIo(provisioned, node)),
        {&provisioned.store, Operation::Write, bulkIo(provisioned.store, provisioned.files(), node)});
}

ProvisionedStorage filledStorage(const Context& context, std::shared_ptr<const DurableCopies> copies,
                                 StorageSystem store, Role role) {
    ProvisionedStorage provisioned = emptyStorage(std::move(copies), std::move(store), role);
    connectStorage(context, provisioned);
    loadStorage(context, provisioned);
    return provisioned;
}

ProvisionedStorage emptyStorage(std::shared_ptr<const DurableCopies> copies, StorageSystem store, Role role) {
    ProvisionedStorage provisioned{.copies = std::move(copies), .role = role, .store = std::move(store)};
    if (role == Role::Copy) {
        provisioned.monthlyCharges = monthlyChargesOf(provisioned.store);
    }
    return provisioned;
}

void relateToExisting(const Context& context, ProvisionedStorage& provisioned) {
    provisioned.existing = existingAs(context, provisioned.store, provisioned.role);
    provisioned.linked = provisioned.role == Role::Copy && canLink(*provisioned.copies, provisioned.store);
}

void estimateServerHits(const Context& context, ProvisionedStorage& provisioned) {
    const Traits& traits = provisioned.store.traits;
    // The servers see every file once an epoch, whichever node asks; jobs that share them split their cache.
    const Shuffle order = context.job().training.shuffle == Shuffle::None ? Shuffle::None : Shuffle::Global;
    const Bytes bytes = provisioned.files().bytes();
    provisioned.serverHits = context.steadyHits(
        {traits.serverCache / bytes / context.job().usage.concurrentJobs, CachePolicy::Random, order});
    if (traits.holdsOnly) {
        provisioned.heldShare = context.steadyHits({*traits.holdsOnly / bytes, CachePolicy::Lru, order});
    }
}

void connectStorage(const Context& context, ProvisionedStorage& provisioned) {
    estimateServerHits(context, provisioned);
    relateToExisting(context, provisioned);
    provisioned.limitsPassed = limitsPassedBy(context, provisioned.store);
    if (takesOverQuota(context, provisioned)) {
        std::erase_if(provisioned.limitsPassed, [](const Finding& each) { return each.code == "quota"; });
    }
    if (provisioned.linked) {
        linkToSource(context, provisioned);
    }
}

void loadStorage(const Context& context, ProvisionedStorage& provisioned) {
    if (provisioned.linked) {
        loadByFetching(context, provisioned);
    } else if (provisioned.role == Role::Copy) {
        loadByCopy(context, provisioned);
    }
}

} // namespace stoker::training
