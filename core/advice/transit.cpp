#include "core/advice/transit.h"

namespace stoker {
namespace {

constexpr Resource natGateway{"NAT gateway", Limit::Throughput, Scope::Shared,
                              "Reach S3 through a gateway endpoint, which is free and has no such limit."};
constexpr std::string_view linkRemedy = "Widen the link and enter it as the storage's link, cache on the "
                                        "nodes, or keep a copy on their side of it.";
constexpr Resource linkIntoAws{"Link into AWS", Limit::Throughput, Scope::Shared, linkRemedy};
constexpr Resource linkOutOfAws{"Link out of AWS", Limit::Throughput, Scope::Shared, linkRemedy};

enum class Direction : std::uint8_t { ToNode, ToStore };

void addWayToS3(Leg& leg, const Context& context, Bytes bytes) {
    if (context.job().network.s3ThroughNat) {
        leg.use(natGateway, bytes, context.facts().rate("network.nat_rate"));
        leg.meter("network", "nat_gateway_data", billedGb(bytes));
    }
}

/// What the way between a store and a node adds to an operation that moves `bytes`.
Leg transitLeg(const Context& context, const Store& store, const Io& io, Direction direction) {
    const Facts& facts = context.facts();
    const NetworkPath& network = context.job().network;
    const Reach reach = store.traits.reach;
    const bool storeOnAws = reach != Reach::OutsideAws;
    const double gigabytes = billedGb(io.bytes());
    Leg leg;
    if (storeOnAws != io.node->onAws) {
        const bool leavesAws = storeOnAws == (direction == Direction::ToNode);
        leg.roundTrips = facts.time("network.outside_round_trip");
        leg.use(leavesAws ? linkOutOfAws : linkIntoAws, io.bytes(),
                store.traits.link.value_or(facts.rate("network.outside_link")));
        return leg.meter("network", "internet_out", leavesAws ? gigabytes : 0);
    }
    if (!storeOnAws) {
        return leg;
    }
    const bool otherRegion = store.facts.region() != facts.region();
    if (otherRegion) {
        leg.roundTrips = facts.time("network.cross_region_round_trip");
        if (direction == Direction::ToNode) {
            leg.meters.push_back({"network", context.crossRegionItem(), gigabytes, store.facts.region()});
        }
    } else if (!store.traits.multiAz && reach != Reach::PerNode && io.node == &context.node()) {
        leg.roundTrips = facts.time("network.cross_zone_round_trip") * network.otherZoneShare;
        // Both sides pay for what crosses a zone's border.
        leg.meter("network", "cross_az_each_direction",
                  reach == Reach::Zonal ? 2 * gigabytes * network.otherZoneShare : 0);
    }
    if (reach == Reach::S3Endpoint) {
        addWayToS3(leg, context, io.bytes());
    }
    return leg;
}

} // namespace

void stampRegion(std::vector<Meter>& meters, const Store& store) {
    for (Meter& meter : meters) {
        meter.region = store.facts.region();
    }
}

ReadPath readAcross(const Context& context, const Store& store, const Io& io) {
    ReadPath path = store.service->read(store, io);
    for (Leg* leg : {&path.open, &path.transfer, &path.backend, &path.cold, &path.listing}) {
        stampRegion(leg->meters, store);
    }
    const Leg transit = transitLeg(context, store, io, Direction::ToNode);
    if (path.open.roundTrips > Duration{}) {
        path.open.roundTrips +=
            transit.roundTrips * io.opens() * context.facts().number("files.nfs4_trips_per_open");
    }
    path.transfer.add(transit);
    addWayToS3(path.transfer, context, io.bytes() * path.bucketShare);
    return path;
}

Leg writeAcross(const Context& context, const Store& store, const Io& io) {
    Leg leg = store.service->write(store, io);
    stampRegion(leg.meters, store);
    return leg.add(transitLeg(context, store, io, Direction::ToStore));
}

Io bulkIo(const Store& store, const SizeHistogram& files, const Instance& node, StorageClass storageClass) {
    const auto& clients = store.traits.clients;
    const auto offers = [&](Client client) {
        return std::ranges::find(clients, client, &ClientOffer::client) != clients.end();
    };
    Client client = offers(Client::Sdk) ? Client::Sdk : clients.front().client;
    if (offers(Client::Lustre) && !node.lustreOverEfa) {
        client = Client::Lustre;
    }
    return {.files = &files,
            .storageClass = storageClass,
            .client = client,
            .tuned = true,
            .bulk = true,
            .node = &node};
}

} // namespace stoker
