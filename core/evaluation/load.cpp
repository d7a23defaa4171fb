#include "core/evaluation/load.h"

#include "core/evaluation/transit.h"
#include "core/storage/local.h"

namespace stoker::inline evaluation {
namespace {

double scaleFor(Limit limit, const Corrections& corrections) {
    switch (limit) {
    case Limit::Latency:
        // Threads are held for as long as an operation takes.
        return 1 / corrections.time;
    case Limit::Throughput:
        return corrections.throughput;
    case Limit::Iops:
    case Limit::Metadata:
    case Limit::RequestRate:
        return corrections.operations;
    case Limit::ClientLimit:
    case Limit::InstanceNetwork:
        return corrections.client;
    case Limit::LocalDisk:
        return corrections.nodeDrives;
    default:
        return 1;
    }
}

Io lookupIo(Io io, const Facts& facts) {
    io.randomRequest = std::min(io.bytes(), facts.bytes("node.nvme_block"));
    io.settings.inOrder = false;
    return io;
}

Leg withOwnWork(Leg leg, const Environment& environment, const Load& load) {
    const Io& io = load.io;
    if (io.settings.callSize && !io.isRandom()) {
        // A program that goes through a file in small calls is no faster than those.
        const Duration each = environment.facts().time(io.settings.direct ? "files.request_cpu_time"
                                                                          : "node.buffered_call_time");
        leg.streaming = std::max(leg.streaming, each * (io.bytes() / *io.settings.callSize));
    }
    // An object client moves parts on threads of its own, while the program works on the next.
    const Duration overlapped = io.checkpoint && io.client->readsObjects
                                    ? std::min(leg.streaming, load.ownWork.streaming)
                                    : Duration{};
    leg.add(load.ownWork).streaming -= overlapped;
    return leg;
}

Leg meanRead(const Environment& environment, const Load& load) {
    const ReadPath path = readPathOf(environment, load);
    const bool usesNode = load.hits.node > 0 || load.hits.kept > 0;
    const NodeLegs onNode = usesNode ? nodeLegsOf(load.io, environment.facts(), load.lookups) : NodeLegs{};
    const Leg none;
    const Feed feed = feedOf(path, onNode, none);
    const Routing routing = load.hits.routing();
    Leg mean;
    for (const Step step : Routing::steps) {
        if (routing[step] > 0) {
            mean.add(*feed.legs[step], routing[step]);
        }
    }
    return mean;
}

Leg meanWrite(const Environment& environment, const Load& load) {
    Leg leg = withOwnWork(writeAcross(environment, *load.system, load.io), environment, load);
    if (load.corrections != Corrections{}) {
        correct(leg, load.corrections);
    }
    return leg;
}

Leg listingOneName(const ReadPath& path, const Io& io) {
    // A copy tool or an SDK lists a bucket flat; everything else enters each directory.
    const double entered = io.bulk || io.client == &clients::sdk ? 1 : io.settings.directories.value_or(1);
    Leg leg = path.listing;
    leg.roundTrips += path.transfer.roundTrips * (entered / io.files->files());
    return leg;
}

Leg openingOneFile(const ReadPath& path, const Environment& environment, const Load& load) {
    const Io& io = load.io;
    const Facts& facts = environment.facts();
    const bool cached = load.hits.node >= 1;
    // A file that was open a moment ago is only checked, in one round trip.
    const double trips = io.settings.tripsPerOpen.value_or(facts.number("files.nfs4_trips_per_open"));
    Leg leg = Leg{}.add(path.open, cached ? 1 / trips : 1);
    if (io.settings.callSize || path.open.delay() == Duration{}) {
        leg.roundTrips += cached ? readFromMemory(io, facts).roundTrips : path.transfer.roundTrips;
    }
    return leg;
}

/// Read-ahead and write-back keep both ends of a copy streaming at once.
Leg sideBySide(const Leg& reading, Leg writing, const Io& io) {
    const Duration streaming = std::max(reading.streaming, writing.streaming / io.settings.partsInFlight);
    writing.add(reading).streaming = streaming;
    return writing;
}

bool fillsPageCache(const Load& load) {
    const ClientSettings& settings = load.io.settings;
    return load.operation == Operation::Write && load.io.client == &clients::block &&
           settings.writesBehind() && settings.sync != Sync::Unknown;
}

/// The kernel takes a share of memory's worth of writes before the device has seen any. A writer that never
/// syncs is spared their time, and one that syncs at the end has let the device idle meanwhile.
Transfer afterPageCache(Transfer transfer, const Leg& intoMemory, const Environment& environment,
                        const Load& load, Amount amount) {
    const Facts& facts = environment.facts();
    const Bytes held = load.io.node->memory * facts.number("node.dirty_share") * load.readers.nodes;
    const Transfer filling =
        transferAlong(intoMemory, load.io.bytes(), load.readers, amount, CreditBalance::full(), load.wanted);
    const bool timed = amount.longest < Duration::unlimited();
    const Bytes moved = transfer.rate * transfer.duration;
    if (load.io.settings.sync == Sync::AtEnd) {
        transfer.duration +=
            timed ? Duration{}
                  : std::min(std::min(moved, held) / filling.rate, facts.time("node.write_back_after"));
        transfer.rate = moved / transfer.duration;
        return transfer;
    }
    transfer.duration *= timed ? 1 : std::max(0.0, 1 - held / moved);
    transfer.rate = (timed ? moved + held : moved) / transfer.duration;
    return transfer.rate < filling.rate ? transfer : filling;
}

} // namespace

void scaleCapacity(Demand& demand, double scale) {
    demand.busy *= 1 / scale;
    if (auto* bytes = std::get_if<ByteRate>(&demand.capacity)) {
        *bytes *= scale;
    } else if (auto* operations = std::get_if<Frequency>(&demand.capacity)) {
        *operations *= scale;
    }
}

void correct(Leg& leg, const Corrections& corrections) {
    leg.roundTrips *= corrections.time;
    leg.streaming *= corrections.time;
    for (Demand& demand : leg.demands) {
        scaleCapacity(demand, scaleFor(demand.resource->limit, corrections));
        if (corrections.credits && !demand.system.empty() &&
            demand.resource->limit != Limit::InstanceNetwork) {
            scaleCapacity(demand, corrections.credits == Credits::Available ? demand.burst.factor : 1);
            demand.burst = {};
        }
    }
}

NodeLegs nodeLegsOf(const Io& io, const Facts& facts, double lookups) {
    NodeLegs legs{.memory = readFromMemory(io, facts)};
    if (io.node->disks.size > Bytes{}) {
        legs.disk = readFromDisks(io, facts);
        legs.fill = writeToDisks(io, facts);
        // The kernel writes behind the reader's back.
        legs.fill.roundTrips = legs.fill.streaming = {};
    }
    if (lookups > 0) {
        const NodeLegs small = nodeLegsOf(lookupIo(io, facts), facts);
        legs.memory.add(small.memory, lookups);
        legs.disk.add(small.disk, lookups);
    }
    return legs;
}

ReadPath readPathOf(const Environment& environment, const Load& load) {
    ReadPath path = readAcross(environment, *load.system, load.io);
    if (load.lookups > 0) {
        const ReadPath small = readAcross(environment, *load.system, lookupIo(load.io, environment.facts()));
        path.transfer.add(small.transfer, load.lookups);
        path.backend.add(small.backend, load.lookups);
    }
    if (!load.opensFiles) {
        path.open = {};
    }
    if (load.corrections != Corrections{}) {
        Corrections ofFetching = load.corrections;
        ofFetching.time = load.corrections.coldTime;
        for (Leg* leg : {&path.open, &path.transfer, &path.backend}) {
            correct(*leg, load.corrections);
        }
        correct(path.cold, ofFetching);
    }
    return path;
}

Feed feedOf(const ReadPath& path, const NodeLegs& onNode, const Leg& ownWork) {
    Feed feed;
    feed.legs[Step::Loader] = &ownWork;
    feed.legs[Step::Open] = &path.open;
    feed.legs[Step::Hit] = &path.onHit();
    feed.legs[Step::Memory] = &onNode.memory;
    feed.legs[Step::Disk] = &onNode.disk;
    feed.legs[Step::Fill] = &onNode.fill;
    feed.legs[Step::Remote] = &path.transfer;
    feed.legs[Step::Backend] = &path.backend;
    feed.legs[Step::Cold] = &path.cold;
    return feed;
}

Leg operationOf(const Environment& environment, const Load& load) {
    switch (load.operation) {
    case Operation::Read:
        return withOwnWork(meanRead(environment, load), environment, load);
    case Operation::Write:
        return meanWrite(environment, load);
    case Operation::List:
        return listingOneName(readPathOf(environment, load), load.io);
    case Operation::Open:
        break;
    }
    return openingOneFile(readPathOf(environment, load), environment, load);
}

Leg uncachedRead(const Environment& environment, const StorageSystem& store, const Io& io) {
    return operationOf(environment, uncachedLoad(store, io));
}

Load uncachedLoad(const StorageSystem& store, const Io& io) {
    return {.system = &store, .io = io, .hits = {.cold = store.traits.holdsOnly ? 1.0 : 0.0}};
}

Transfer runLoad(const Environment& environment, const Load& load, Amount amount, CreditBalance credits) {
    const Transfer transfer = transferAlong(operationOf(environment, load), load.io.bytes(), load.readers,
                                            amount, std::move(credits), load.wanted);
    return fillsPageCache(load)
               ? afterPageCache(transfer,
                                withOwnWork(readFromMemory(load.io, environment.facts()), environment, load),
                                environment, load, amount)
               : transfer;
}

Leg copyOperationOf(const Environment& environment, const Load& reading, const Load& writing) {
    return sideBySide(operationOf(environment, reading), operationOf(environment, writing), reading.io);
}

Transfer runCopy(const Environment& environment, const Load& reading, const Load& writing, Amount amount,
                 CreditBalance credits) {
    Transfer transfer = transferAlong(copyOperationOf(environment, reading, writing), reading.io.bytes(),
                                      reading.readers, amount, std::move(credits), reading.wanted);
    if (!fillsPageCache(writing)) {
        return transfer;
    }
    const Leg intoMemory = sideBySide(operationOf(environment, reading),
                                      readFromMemory(writing.io, environment.facts()), reading.io);
    return afterPageCache(transfer, intoMemory, environment, writing, amount);
}

} // namespace stoker::inline evaluation
