#include "core/advice/site.h"

#include "core/advice/transit.h"

#include <fmt/format.h>

namespace stoker {
namespace {

bool canLink(const Origin& origin, const Store& store) {
    const Client usual = origin.source().traits.clients.front().client;
    return (store.traits.fetchesFromS3 && store.contents.importedFromS3) ||
           (store.traits.fetchesFromNfs && (usual == Client::Nfs || usual == Client::Pnfs));
}

Io sourceIo(const Site& site, const Instance& node) {
    return bulkIo(site.origin->source(), site.files(), node, site.origin->sourceClass());
}

void linkToSource(const Context& context, Site& site) {
    const Store& source = site.origin->source();
    const Io io = sourceIo(site, context.stagingNode());
    // The service fetches from S3 by its own way, not through the nodes' NAT gateway.
    const ReadPath fetch = source.traits.reach == Reach::S3Endpoint ? source.service->read(source, io)
                                                                    : readAcross(context, source, io);
    site.sourceFetch.addLoad(fetch.open).addLoad(fetch.transfer).addLoad(fetch.backend);
    site.linkCharges = Leg{}.addLoad(fetch.listing, site.files().files()).meters;

    ReadPath own =
        site.store.service->read(site.store, bulkIo(site.store, site.files(), context.stagingNode()));
    own.cold.addLoad(site.sourceFetch, own.fetchedShare);
    const double fits =
        std::min(1.0, site.store.traits.holdsOnly.value_or(Bytes::unlimited()) / site.files().bytes());
    if (fits > 0) {
        site.load = moveFiles(own.cold, site.files(), fits, {1, own.restoresInFlight});
    }
}

void loadByCopy(const Context& context, Site& site) {
    const Store& source = site.origin->source();
    const Instance& node = copierBetween(context, source, site.store);
    const double copies = site.isPerNode() ? context.nodes() * site.store.contents.shareOnEachNode : 1;
    site.load = stageFiles(context, loadingLeg(context, site, node), site.files(), node, copies,
                           site.isPerNode() ? std::optional(context.nodes()) : std::nullopt);
    addListing(*site.load, readAcross(context, source, sourceIo(site, node)).listing, site.files());
}

} // namespace

bool Site::canBePerRun() const {
    return role == Role::Copy ? store.traits.createdOnDemand
                              : store.traits.shortestThroughputRental > Duration{};
}

std::optional<std::string> unusable(const Context& context, const Origin& origin, const Store& store,
                                    Role role) {
    const Reach reach = store.traits.reach;
    if (!context.node().onAws && reach != Reach::OutsideAws && reach != Reach::S3Endpoint) {
        return fmt::format("{} is reached only from inside a VPC, and these nodes are outside AWS.",
                           store.service->name());
    }
    if (store.traits.onlyCaches && (role != Role::Copy || !canLink(origin, store))) {
        return fmt::format("{} is a cache in front of a bucket in its own region or of an NFSv3 server, and "
                           "the data is on neither.",
                           store.service->name());
    }
    return std::nullopt;
}

Leg loadingLeg(const Context& context, const Site& site, const Instance& node) {
    Leg leg = readForCopy(context, site.origin->source(), sourceIo(site, node));
    return leg.add(writeAcross(context, site.store, bulkIo(site.store, site.files(), node)));
}

Site makeSite(const Context& context, std::shared_ptr<const Origin> origin, Store store, Role role) {
    Site site = emptySite(std::move(origin), std::move(store), role);
    connectSite(context, site);
    loadSite(context, site);
    return site;
}

Site emptySite(std::shared_ptr<const Origin> origin, Store store, Role role) {
    Site site{.origin = std::move(origin), .role = role, .store = std::move(store)};
    if (role == Role::Copy) {
        site.standing = standingOf(site.store);
    }
    return site;
}

void connectSite(const Context& context, Site& site) {
    const Traits& traits = site.store.traits;
    // The servers see every file once an epoch, whichever node asks; jobs that share them split their cache.
    const Shuffle order = context.job().training.shuffle == Shuffle::None ? Shuffle::None : Shuffle::Global;
    const Bytes bytes = site.files().bytes();
    site.serverHits = context.steadyHits(
        {traits.serverCache / bytes / context.job().usage.concurrentJobs, CachePolicy::Random, order});
    if (traits.holdsOnly) {
        site.heldShare = context.steadyHits({*traits.holdsOnly / bytes, CachePolicy::Lru, order});
    }
    site.linked = site.role == Role::Copy && canLink(*site.origin, site.store);
    if (site.linked) {
        linkToSource(context, site);
    }
}

void loadSite(const Context& context, Site& site) {
    if (site.role == Role::Copy && !site.linked) {
        loadByCopy(context, site);
    }
}

} // namespace stoker
