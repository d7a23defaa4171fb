#include "core/model/training.h"

#include <algorithm>
#include <cmath>

namespace stoker {
namespace {

/// A synchronous step needs the slowest of all GPUs' batches, which is about sqrt(2 ln GPUs) standard
/// deviations late. Prefetch hides it as long as it arrives before the ready batches are used up.
Frequency rateOfSlowestNode(const Feed& feed, const Routing& routing, const Consumer& consumer,
                            Duration delay) {
    Quantity<0, 2> variance;
    for (const Step step : Routing::steps) {
        if (const Leg* leg = feed.legs[step]; leg != nullptr && leg->spread > 0 && routing[step] > 0) {
            variance +=
                leg->roundTrips * leg->roundTrips * (routing[step] * std::expm1(leg->spread * leg->spread));
        }
    }
    const double squaredSeconds = variance / (units::second * units::second);
    const Duration lateness =
        std::sqrt(2 * std::log(consumer.gpus) * squaredSeconds / std::max(1.0, consumer.readsPerBatch)) *
        units::second;
    // With no prefetch, a worker still holds the batch that it is reading.
    return std::max(1.0, consumer.prefetchBatches) * consumer.readers.inFlight() / (delay + lateness);
}

} // namespace

Trained train(const Feed& feed, const Consumer& consumer, std::span<const RoutedEpochs> schedule,
              CreditBalance& credits, Timeline& timeline) {
    const Frequency gpuRate = consumer.readsPerEpoch / consumer.computePerEpoch;
    const Duration cpuWaitPerEpoch = std::max(Duration{}, consumer.decodePerEpoch - consumer.computePerEpoch);
    Trained trained;
    for (const auto& [kind, epochs, routing] : schedule) {
        const Network network = feed.network(routing);
        const Frequency slowest = rateOfSlowestNode(feed, routing, consumer, network.delay());
        const Supply pace = slowest < gpuRate ? Supply{slowest, Limit::Latency} : Supply{gpuRate, Limit::Gpu};
        const bool mostlyDecoding = consumer.decodePerRead > network.delay() / 2;
        const double reads = epochs * consumer.readsPerEpoch;
        for (const Stretch& stretch : credits.work(network, consumer.readers, reads, pace)) {
            const double done = stretch.operations / consumer.readsPerEpoch;
            const Limit limit = stretch.supply.limit;
            timeline.addTraining(
                {.kind = kind,
                 .duration = std::max(stretch.duration(), consumer.computePerEpoch * done),
                 .computing = consumer.computePerEpoch * done,
                 .limit = limit == Limit::Latency && mostlyDecoding ? Limit::Cpu : limit,
                 .epochs = done,
                 .rate = consumer.bytesPerEpoch / consumer.readsPerEpoch * stretch.supply.rate,
                 .hitRatio = 1 - routing[Step::Remote]},
                cpuWaitPerEpoch * done);
            trained.last = stretch;
        }
        for (const Step step : Routing::steps) {
            trained.reads[step] += reads * routing[step];
        }
        trained.lastRouting = routing;
    }
    return trained;
}

Duration leastTrainingTime(const Feed& feed, const Consumer& consumer, std::span<const RoutedEpochs> schedule) {
    // The least time of a read is the greatest of some linear functions of the routing. That is convex, so
    // epochs take no less than they would if all had their mean routing.
    const auto leastOf = [&](std::span<const RoutedEpochs> part) {
        double epochs = 0;
        Routing mean;
        for (const RoutedEpochs& each : part) {
            epochs += each.epochs;
            for (const Step step : Routing::steps) {
                mean[step] += each.routing[step] * each.epochs;
            }
        }
        if (epochs <= 0) {
            return Duration{};
        }
        for (const Step step : Routing::steps) {
            mean[step] /= epochs;
        }
        return epochs * std::max(consumer.computePerEpoch,
                                 consumer.readsPerEpoch / ceilingOf(feed.network(mean), consumer.readers));
    };
    return leastOf(schedule.first(1)) + leastOf(schedule.subspan(1));
}

} // namespace stoker
