#include "core/advice/staging.h"

#include "core/advice/transit.h"

namespace stoker {
namespace {

/// Enough to finish in about the time aimed at, but no more than the storage keeps busy.
double instancesWorthStarting(const Context& context, const Leg& perFile, double files, double streams) {
    Network network;
    network.add(perFile);
    const Frequency ofOne = solve(network, {1, streams}, Credits::Available).rate;
    const double wanted = std::clamp(std::ceil(files / ofOne / context.facts().time("staging.aim")), 1.0,
                                     context.facts().number("staging.most_instances"));
    constexpr double nearlyBusy = 0.1;
    return std::clamp(
        std::ceil(solve(network, {wanted, streams}, Credits::Available).rate / ofOne - nearlyBusy), 1.0,
        wanted);
}

} // namespace

double copyStreams(const Context& context, const Instance& node) {
    return std::min(context.facts().number("s3_clients.bulk_streams"),
                    context.facts().number("staging.streams_per_vcpu") * node.vcpus);
}

const Instance& copierBetween(const Context& context, const Store& from, const Store& to) {
    const bool allOutside = !context.node().onAws && from.traits.reach == Reach::OutsideAws &&
                            to.traits.reach == Reach::OutsideAws;
    return allOutside ? context.node() : context.stagingNode();
}

Leg readForCopy(const Context& context, const Store& store, const Io& io) {
    ReadPath path = readAcross(context, store, io);
    path.transfer.add(path.open).add(path.backend);
    if (store.traits.holdsOnly) {
        path.transfer.add(path.cold);
    }
    return std::move(path.transfer);
}

Transfer moveFiles(const Leg& perFile, const SizeHistogram& files, double passes, const Readers& readers) {
    Network network;
    network.add(perFile);
    Transfer transfer{.meters = perFile.meters};
    const Stretches stretches = transfer.credits.work(network, readers, files.files() * passes);
    transfer.duration = stretches.duration();
    transfer.rate = files.bytes() * passes / transfer.duration;
    transfer.limit = stretches.back().supply.limit;
    for (Meter& meter : transfer.meters) {
        meter.quantity *= files.files() * passes;
    }
    return transfer;
}

Transfer stageFiles(const Context& context, const Leg& perFile, const SizeHistogram& files,
                    const Instance& node, double passes, std::optional<double> instances) {
    const double streams = copyStreams(context, node);
    const double most = node.onAws ? context.facts().number("staging.most_instances") : context.nodes();
    const double count =
        instances ? *instances
                  : std::min(most, instancesWorthStarting(context, perFile, files.files() * passes, streams));
    Transfer transfer = moveFiles(perFile, files, passes, {count, streams});
    transfer.instances = count;
    transfer.duration += node.onAws ? context.facts().time("staging.boot_time") : Duration{};
    Meter rent{"ec2", node.type, count * (transfer.duration / units::hour)};
    if (!node.onAws) {
        rent.ownUnit = "hour";
        rent.ownPrice = context.job().cluster.pricePerHour;
    }
    transfer.meters.push_back(rent);
    return transfer;
}

void addListing(Transfer& transfer, const Leg& listing, const SizeHistogram& files) {
    for (Meter meter : listing.meters) {
        meter.quantity *= files.files();
        transfer.meters.push_back(meter);
    }
}

} // namespace stoker
