#pragma once

#include "core/evaluation/evidence.h"
#include "core/evaluation/provisioning.h"
#include "core/evaluation/staging.h"
#include "core/training/simulation/context.h"

namespace stoker::training {

/// One checkpoint, written to a store and read back.
struct CheckpointWrite {
    Transfer write;
    Transfer restore;
    Leg load; ///< What the write asks of shared resources.
    MeasuredPath path;
};

/// To `store` through the layout's client, or without one to the provider's bucket.
CheckpointWrite checkpointWriteOf(const Context& context, const StorageSystem* store, const Layout& layout);
Transfer saveToNodeDrives(const Context& context, const Layout& layout);

/// The processes that write one checkpoint, each its own file.
double checkpointWriters(const Context& context);

/// Whether a layout saves to the bucket otherwise than the exported checkpointer does with the SDK.
bool savesItsOwnWay(const Context& context, const Layout& layout);

/// The ways of saving that are the same for every layout of a job with checkpoints.
struct CommonCheckpointWrites {
    StorageSystem bucket;
    MonthlyCharges bucketCharges;
    CheckpointWrite toBucket;
    std::vector<Meter> exportCharges; ///< For one checkpoint that a linked file system puts in the bucket.
    Transfer toLocalDisks;            ///< Takes no time if the nodes have none.
    Duration toHostMemory;            ///< Of an asynchronous save.
    Bytes onEachWriter;
    double saves = 0; ///< In one run.
};

std::optional<CommonCheckpointWrites> commonCheckpointWrites(const Context& context);

/// What saving costs a run.
struct CheckpointOverhead {
    Duration pause; ///< For how long one save stops training.
    Duration cost;  ///< The training time that it takes away: the pause, slower steps, and its share of the
                    ///< last wait.
    Duration unsafeFor; ///< From a save until it is durable.
    Duration restoreTime;
    TimeBasis basis; ///< Of the pause.
};

/// The ways that one layout's checkpoints take.
struct SaveSteps {
    const CheckpointWrite* durable = nullptr;
    const Transfer* local = nullptr; ///< To the nodes' drives; null if it does not go by them.
};

/// `interval` is the wall time of training between two saves.
CheckpointOverhead checkpointOverheadOf(const Context& context, const CommonCheckpointWrites& common,
                                        SaveSteps steps, const Layout& layout, Duration interval);

/// Whether the durable write goes on while the GPUs train.
bool savesInBackground(const Layout& layout);
/// What saving takes at least, at this interval or any longer one.
CheckpointOverhead leastCheckpointOverheadOf(const Context& context, const CommonCheckpointWrites& common,
                                             SaveSteps steps, const Layout& layout, Duration leastInterval);

} // namespace stoker::training
