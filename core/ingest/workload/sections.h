#pragma once

#include "core/ingest/workload/draft.h"

// What DLIO does with each part of a workload file, in a scenario's terms.
namespace stoker {

/// The emulated job's pace, in compute time.
struct WorkloadPace {
    Duration step;
    Duration epoch;
};

/// The sections dataset, reader and train. Empty if the draft is refused.
std::optional<WorkloadPace> draftTraining(WorkloadDraft& draft, double gpus);

/// The sections model and checkpoint. With no `pace`, saving is all that the job does.
void draftCheckpoints(WorkloadDraft& draft, double gpus, std::optional<WorkloadPace> pace);

/// The GPUs that hold one copy of the model.
double modelParallelGpus(WorkloadDraft& draft);

/// "24,628,905,504 B (24.6 GB)"
std::string bytesInFull(Bytes size);

} // namespace stoker
