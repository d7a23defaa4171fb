#pragma once

#include "core/model/feed.h"
#include "core/model/timeline.h"

#include <span>

namespace stoker::inline model {

/// The GPUs and their loader, as the read path sees them.
struct Consumer {
    Readers readers;
    double gpus = 1;
    double readsPerEpoch = 1;
    Bytes bytesPerEpoch;
    Duration computePerEpoch;
    Duration handoverPerEpoch; ///< Handing each batch to the training loop, which nothing overlaps.
    Duration decodePerEpoch;   ///< With every usable core busy.
    Duration decodePerRead;
    double readsPerBatch = 1;
    double prefetchBatches = 2;

    /// The time of an epoch's steps when every batch is ready.
    [[nodiscard]] Duration stepsPerEpoch() const { return computePerEpoch + handoverPerEpoch; }
};

/// Epochs in which the reads take the same routes.
struct RoutedEpochs {
    PhaseKind kind = PhaseKind::Steady;
    double epochs = 0;
    Routing routing;
};

struct TrainingResult {
    PerStep<double> reads; ///< How many took each step.
    Routing lastRouting;
    Stretch last;
};

/// Adds the epochs to the timeline. With prefetch, each runs at the least of GPU rate and supply.
TrainingResult train(const Feed& feed, const Consumer& consumer, std::span<const RoutedEpochs> schedule,
                     CreditBalance& credits, Timeline& timeline);

/// A time that `train` never beats, found without solving any phase. The parts of a schedule may be added up,
/// which comes closer to it.
Duration leastTrainingTime(const Feed& feed, const Consumer& consumer,
                           std::span<const RoutedEpochs> schedule);

} // namespace stoker::inline model
