#pragma once

#include "core/advice/ordering.h"
#include "core/advice/staging.h"

namespace stoker {

/// One checkpoint, written to a store and read back.
struct Save {
    Transfer write;
    Transfer restore;
    Leg load; ///< What the write asks of shared resources.
};

Save saveTo(const Context& context, const Store& store, std::optional<Client> client = {}, bool tuned = true);

/// The ways of saving that are the same for every layout of a job with checkpoints.
struct CommonSaves {
    Store bucket;
    Standing bucketStanding;
    Save toBucket;
    std::vector<Meter> exportCharges; ///< For one checkpoint that a linked file system puts in the bucket.
    Duration toLocalDisks;            ///< Zero if the nodes have none.
    Duration toHostMemory;
    Bytes onEachWriter;
    double saves = 0; ///< In one run.
};

std::optional<CommonSaves> commonSaves(const Context& context);

/// What saving costs a run.
struct Saving {
    Duration pause;     ///< The training time that one save takes away.
    Duration unsafeFor; ///< From a save until it is durable.
    Duration restoreTime;
};

/// `interval` is the wall time of training between two saves.
Saving savingOf(const Context& context, const CommonSaves& common, const Save& durable, const Layout& layout,
                Duration interval);

/// Whether the durable write goes on while the GPUs train.
bool savesInBackground(const Layout& layout);
/// What saving takes at least, at this interval or any longer one. Without `durable`, it takes no time.
Saving leastSavingOf(const Context& context, const CommonSaves& common, const Save* durable,
                     const Layout& layout, Duration leastInterval);

} // namespace stoker
