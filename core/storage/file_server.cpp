#include "core/storage/file_server.h"

namespace stoker {

ReadPath readFiles(const FileServer& server, const FileClient& client, const Io& io, const Facts& facts) {
    const ServerResources& resources = *server.resources;
    ReadPath path{.open = {client.roundTrip * client.tripsPerOpen * io.opens(), client.spread},
                  .transfer = {client.roundTrip, client.spread, io.bytes() / client.stream},
                  .backend = {server.diskLatency, client.spread},
                  .listing = {client.roundTrip / facts.number("files.names_per_round_trip")}};
    path.open.use(resources.metadata, io.opens(), server.opens);

    path.transfer.use(resources.network, io.bytes() * server.networkPerRead, server.network);
    path.transfer.use(resources.connections, io.bytes(), client.perNode);
    receiveOverNetwork(path.transfer, io, facts, io.bytes(), client.nodeNetwork);

    path.backend.use(resources.disks, io.bytes() / server.compression, server.disks);
    path.backend.use(resources.iops, io.requests(server.diskRequest * server.compression), server.iops);
    return path;
}

Leg writeFiles(const FileServer& server, const FileClient& client, const Io& io, const Facts& facts) {
    const ServerResources& resources = *server.resources;
    Leg leg{client.roundTrip * client.tripsPerOpen * io.opens() + client.writeLatency, client.spread,
            io.bytes() / client.stream};
    leg.use(resources.metadata, io.opens(), server.opens);
    leg.use(resources.network, io.bytes() * server.networkPerWrite, server.network);
    leg.use(resources.disks, io.bytes(), server.disks);
    leg.use(resources.writes, io.bytes(), server.writes);
    leg.use(resources.iops, io.requests(server.diskRequest), server.iops);
    leg.use(resources.connections, io.bytes(), client.perNode);
    sendOverNetwork(leg, io, facts, io.bytes(), client.nodeNetwork);
    return leg;
}

FileClient nfsClient(const Io& io, const Facts& facts, Duration roundTrip) {
    const ByteRate flow = facts.rate("network.flow_rate");
    const bool tuned = io.tuned || io.bulk;
    return {.roundTrip = roundTrip,
            .tripsPerOpen = facts.number("files.nfs4_trips_per_open"),
            .writeLatency = roundTrip,
            .spread = facts.number("files.spread"),
            .stream = facts.rate(tuned ? "files.nfs_tuned_stream" : "files.nfs_stock_stream"),
            .perNode = flow * (io.tuned ? facts.number("files.nfs_connections") : 1)};
}

ByteRate withUnpublishedBurst(ByteRate baseline, ByteRate burst, const Facts& facts) {
    return baseline + std::max(ByteRate{}, burst - baseline) * facts.number("files.unpublished_burst_share");
}

} // namespace stoker
