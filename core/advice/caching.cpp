#include "core/advice/caching.h"

#include "core/storage/client.h"
#include "core/storage/local.h"

namespace stoker {
namespace {

/// The page cache behaves like random eviction on loose files, and like LRU on files that are streamed.
CachePolicy pageCachePolicy(const Context& context, const Plan& plan) {
    const bool streamed = !plan.io.isRandom() && plan.io.bytes() > context.job().dataset.sampleSize * 2;
    return streamed || context.job().training.shuffle == Shuffle::None ? CachePolicy::Lru
                                                                       : CachePolicy::Random;
}

CacheSetup nodeCache(const Context& context, const Site& site, Bytes size, CachePolicy policy) {
    return {size / site.files().bytes(), policy, context.job().training.shuffle, context.nodes()};
}

/// With no caches at all, a tier that is only a read cache over colder storage holds nothing either.
double heldShareOf(const Site& site, const Layout& layout) {
    return layout.cache == Cache::None && site.store.traits.holdsOnly && !site.linked ? 0 : site.heldShare;
}

PhaseKind kindOf(const EpochGroup& group, bool first) {
    if (first) {
        return PhaseKind::FirstEpoch;
    }
    return group.warming ? PhaseKind::Warming : PhaseKind::Steady;
}

std::vector<EpochGroup> afterCopy(double share, double epochs) {
    std::vector<EpochGroup> groups{{std::min(1.0, epochs), share}};
    if (epochs > 1) {
        groups.push_back({epochs - 1, share});
    }
    return groups;
}

} // namespace

Bytes roomForCache(const Context& context, const Plan& plan, const std::optional<CommonSaves>& saves,
                   const Layout& layout) {
    if (usesDisks(layout)) {
        // A checkpoint that is being drained and the next one lie on the drives together.
        const Bytes reserved =
            saves && layout.checkpointTo == CheckpointRoute::NvmeThenS3 ? saves->onEachWriter * 2 : Bytes{};
        return std::max(Bytes{}, freeDiskSpace(context.node(), context.facts()) - reserved);
    }
    if (layout.cache != Cache::Memory || plan.site->store.traits.straightToGpu) {
        return {};
    }
    const ClientTraits& client = traitsOf(*layout.client);
    const Bytes memory = freeMemory(context.node(), context.facts());
    // A tuned client with a cache of its own keeps it on a RAM disk, which is worth its memory only if it
    // holds much of the data.
    const bool onRamDisk =
        client.ownCache && layout.tuned && memory * 2 >= dataOnEachNode(context, *plan.site);
    return client.pageCache || onRamDisk ? memory : Bytes{};
}

void completeCache(const Context& context, const Plan& plan, const std::optional<CommonSaves>& saves,
                   Layout& layout) {
    const Bytes room = units::GB * std::floor(roomForCache(context, plan, saves, layout) / units::GB);
    if (layout.cache == Cache::None || (room <= Bytes{} && !layout.cacheSize)) {
        layout.cacheSize.reset();
        layout.cachePolicy.reset();
        return;
    }
    const ClientTraits& client = traitsOf(*layout.client);
    CachePolicy usual =
        client.ownCache && layout.cache != Cache::NvmeCopy ? CachePolicy::Lru : CachePolicy::Keep;
    if (layout.cache == Cache::Memory && client.pageCache) {
        usual = pageCachePolicy(context, plan);
    }
    layout.cacheSize = layout.cacheSize.value_or(room);
    layout.cachePolicy = layout.cachePolicy.value_or(usual);
}

Bytes dataOnEachNode(const Context& context, const Site& site) {
    return site.files().bytes() * shareSeenByNode(context.job().training.shuffle, context.nodes());
}

double cachedShare(const Context& context, const Site& site, const Layout& layout) {
    return std::min(1.0, layout.cacheSize.value_or(Bytes{}) / dataOnEachNode(context, site));
}

double coldShareAtStart(const Context& context, const Site& site, const Layout& layout) {
    const bool startsEmpty = site.linked ? !layout.preload : site.store.traits.holdsOnly.has_value();
    const double whenKept = std::min(1.0, 1 / context.job().usage.runs() + context.changedPerRun());
    const double untouched = layout.lifetime == Lifetime::PerRun ? 1 : whenKept;
    return std::max(startsEmpty ? untouched : 0, 1 - heldShareOf(site, layout));
}

std::vector<RoutedEpochs> routeEpochs(const Context& context, const Plan& plan, const Layout& layout) {
    const Site& site = *plan.site;
    const CachePolicy policy = layout.cachePolicy.value_or(CachePolicy::Keep);
    const double fits = cachedShare(context, site, layout);
    const std::vector<EpochGroup> copied = layout.cache == Cache::NvmeCopy
                                               ? afterCopy(fits, context.job().training.epochs)
                                               : std::vector<EpochGroup>();
    const auto& groups =
        copied.empty() ? context.warming(nodeCache(context, site, layout.cacheSize.value_or(Bytes{}), policy))
                       : copied;
    // What lies on the drives is also kept in the page cache, as far as that has room.
    const double inMemory =
        usesDisks(layout)
            ? context.steadyHits(nodeCache(context, site, freeMemory(context.node(), context.facts()),
                                           pageCachePolicy(context, plan)))
            : 1;
    // The kernel's and the client's own caches sit behind the open; a loader's own cache sits before it.
    const ClientTraits& client = traitsOf(*layout.client);
    const bool hitsOpen = (layout.cache == Cache::Memory && client.pageCache) ||
                          (layout.cache != Cache::NvmeCopy && client.ownCache);
    const double serverHits = layout.cache == Cache::None ? 0 : site.serverHits;

    std::vector<RoutedEpochs> schedule;
    schedule.reserve(groups.size());
    for (const EpochGroup& group : groups) {
        const bool first = schedule.empty();
        const double remote = 1 - group.hitRatio;
        Routing routing;
        routing[Step::Loader] = 1;
        routing[Step::Open] = hitsOpen ? 1 : remote;
        routing[Step::Memory] = std::min(group.hitRatio, inMemory);
        routing[Step::Disk] = group.hitRatio - routing[Step::Memory];
        routing[Step::Remote] = remote;
        routing[Step::Backend] = first ? remote : remote * (1 - serverHits);
        routing[Step::Cold] =
            remote * (first ? coldShareAtStart(context, site, layout) : 1 - heldShareOf(site, layout));
        if (layout.cache == Cache::NvmeCache) {
            // A cache that keeps what it has stops writing once it is full.
            const double stillFilling = first ? fits : static_cast<double>(group.warming);
            routing[Step::Fill] = remote * (policy == CachePolicy::Keep ? stillFilling : 1);
        }
        schedule.push_back({kindOf(group, first), group.epochs, routing});
    }
    return schedule;
}

Routing routeCopy(const Context& context, const Site& site, const Layout& layout) {
    // All nodes fetch the same files, and only the first to ask finds one cold.
    const double firstToAsk =
        1 / (context.nodes() * shareSeenByNode(context.job().training.shuffle, context.nodes()));
    Routing routing;
    routing[Step::Open] = routing[Step::Remote] = routing[Step::Fill] = 1;
    routing[Step::Backend] = 1 - site.serverHits * (1 - firstToAsk);
    routing[Step::Cold] = std::max(coldShareAtStart(context, site, layout) * firstToAsk, 1 - site.heldShare);
    return routing;
}

} // namespace stoker
