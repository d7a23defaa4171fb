#include "core/model/training.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace stoker::inline model {
namespace {

/// A synchronous step needs the slowest of all GPUs' batches, which is about sqrt(2 ln GPUs) standard
/// deviations late. Prefetch hides it as long as it arrives before the ready batches are used up. The
/// batch being read counts as one, even with no prefetch.
class Stragglers {
public:
    Stragglers(const Feed& feed, const Consumer& consumer)
        : consumer_(&consumer),
          perBatch_(2 * std::log(consumer.gpus) / std::max(1.0, consumer.readsPerBatch)) {
        for (const Step step : Routing::steps) {
            if (const Leg* leg = feed.legs[step]; leg != nullptr && leg->spread > 0) {
                variances_[step] = leg->roundTrips * leg->roundTrips * std::expm1(leg->spread * leg->spread);
            }
        }
    }

    [[nodiscard]] Frequency rateOfSlowest(const Routing& routing, Duration delay) const {
        Quantity<0, 2> variance;
        for (const Step step : Routing::steps) {
            variance += routing[step] > 0 ? variances_[step] * routing[step] : Quantity<0, 2>{};
        }
        const Duration lateness =
            std::sqrt(perBatch_ * (variance / (units::second * units::second))) * units::second;
        return std::max(1.0, consumer_->prefetchBatches) * consumer_->readers.inFlight() / (delay + lateness);
    }

private:
    const Consumer* consumer_;
    double perBatch_;
    PerStep<Quantity<0, 2>> variances_;
};

} // namespace

TrainingResult train(const Feed& feed, const Consumer& consumer, std::span<const RoutedEpochs> schedule,
                     CreditBalance& credits, Timeline& timeline) {
    const Frequency gpuRate = consumer.readsPerEpoch / consumer.stepsPerEpoch();
    const Duration cpuWaitPerEpoch =
        std::max(consumer.stepsPerEpoch(), consumer.decodePerEpoch) - consumer.computePerEpoch;
    const Stragglers stragglers(feed, consumer);
    TrainingResult trained;
    for (const auto& [kind, epochs, routing] : schedule) {
        const Network network = feed.network(routing);
        const Frequency slowest = stragglers.rateOfSlowest(routing, network.delay());
        const Supply pace = slowest < gpuRate ? Supply{slowest, Limit::Latency} : Supply{gpuRate, Limit::Gpu};
        const bool mostlyDecoding = consumer.decodePerRead > network.delay() / 2;
        const double reads = epochs * consumer.readsPerEpoch;
        // No prefetch hides the wait for the very first file that the storage has to fetch.
        const Leg* cold = feed.legs[Step::Cold];
        Duration firstFetch = kind == PhaseKind::FirstEpoch && cold != nullptr
                                  ? cold->delay() * routing[Step::Cold]
                                  : Duration{};
        for (const Stretch& stretch : credits.work(network, consumer.readers, {reads}, pace)) {
            const double done = stretch.operations / consumer.readsPerEpoch;
            const Limit limit = stretch.supply.limit;
            TimeBasis basis = stretch.supply.basis;
            const Duration decoding = std::max(consumer.decodePerRead / consumer.readers.inFlight(),
                                               consumer.decodePerEpoch / consumer.readsPerEpoch);
            basis.decoding =
                basis.estimated > 0 ? std::min(1.0, decoding * stretch.supply.rate / basis.estimated) : 0;
            timeline.addTraining(
                {.kind = kind,
                 .duration = std::max(stretch.duration(),
                                      consumer.stepsPerEpoch() * done + std::exchange(firstFetch, {})),
                 .computing = consumer.computePerEpoch * done,
                 .limit = limit == Limit::Latency && mostlyDecoding ? Limit::Cpu : limit,
                 .epochs = done,
                 .rate = consumer.bytesPerEpoch / consumer.readsPerEpoch * stretch.supply.rate,
                 .hitRatio = 1 - routing[Step::Remote],
                 .basis = basis},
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

Duration leastTrainingTime(const Feed& feed, const Consumer& consumer,
                           std::span<const RoutedEpochs> schedule) {
    // The least time of a read is the greatest of some linear functions of the routing. That is convex, so
    // epochs take no less than they would if all had their mean routing.
    double epochs = 0;
    Routing mean;
    for (const RoutedEpochs& each : schedule) {
        epochs += each.epochs;
        for (const Step step : Routing::steps) {
            mean[step] += each.routing[step] * each.epochs;
        }
    }
    if (epochs <= 0) {
        return {};
    }
    for (const Step step : Routing::steps) {
        mean[step] /= epochs;
    }
    return std::max(epochs * consumer.stepsPerEpoch(),
                    leastTimeFor(epochs * consumer.readsPerEpoch, feed.network(mean), consumer.readers));
}

} // namespace stoker::inline model
