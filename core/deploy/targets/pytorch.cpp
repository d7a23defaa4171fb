#include "core/base/format.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

void addCheckpointSnippet(const DeployPlan& plan, Bundle& bundle) {
    const Checkpoints& checkpoints = *plan.job.checkpoints;
    Blanks blanks = plan.blanks;
    blanks.flag("to_bucket", plan.route.checkpoints->isBucket());
    if (plan.onSageMaker() && !plan.route.checkpoints->isBucket()) {
        blanks.set("checkpoints", "/opt/ml/input/data/checkpoints");
    }
    blanks.count("every_seconds", std::ceil(checkpoints.every / units::second))
        .count("keep", checkpoints.keep)
        .flag("one_writer", checkpoints.oneWriter)
        .flag("async", plan.layout.checkpointMode == CheckpointMode::Async)
        .set("local_checkpoints", plan.onSageMaker() ? "/tmp/checkpoints" : plan.nvmeDir + "/checkpoints")
        .flag("drains", plan.savesTo(CheckpointRoute::NvmeThenS3));
    bundle.add(Stage::Train, "pytorch/checkpoint.py",
               fmt::format("Saves and resumes by the modelled route, every {}. Stoker expects a save to "
                           "pause training for {}.",
                           formatDuration(checkpoints.every),
                           formatDuration(plan.option.figures.checkpointPause)),
               blanks);
}

} // namespace

void writePyTorch(const DeployPlan& plan, Bundle& bundle) {
    const Job& job = plan.job;
    const Reading reading = readingOf(plan);
    const bool toGpu = plan.client() == Client::LustreGds || plan.storage.text("mode") == "gds";
    const bool cached = plan.blanks.holds("nvme_copy") || plan.blanks.holds("loader_cache");
    // A quarter of the memory may hold what has been read ahead.
    const Bytes readAhead = job.cluster.instance.memory / 4 / plan.workersPerNode();
    Blanks blanks = plan.blanks;
    blanks.set("kind", reading.kind)
        .flag("to_gpu", toGpu && !cached && reading.kind != "tfrecord")
        .set("local", plan.onSageMaker()
                          ? "/tmp/cache"
                          : plan.nvmeDir + (plan.blanks.holds("nvme_copy") ? "/data" : "/cache"))
        .count("batch_size", job.training.batchSize)
        .count("prefetch", std::max(1.0, job.training.prefetchBatches))
        .count("in_flight", std::clamp(std::floor(readAhead / (reading.kind == "files" || plan.layout.sharded
                                                                   ? reading.fileSize
                                                                   : Bytes{})),
                                       1.0, std::max(1.0, reading.inFlight)))
        .count("sample_bytes",
               std::max(1.0, (reading.kind == "random" ? job.dataset.requestSize : job.dataset.sampleSize) /
                                 units::byte))
        .set("expected_rate", formatRate(reading.expected * job.cluster.nodes / job.cluster.gpus));
    // The copy needs no mount of a bucket, and neither does what it left out.
    if (plan.blanks.holds("nvme_copy")) {
        blanks.set("read", plan.route.stored.text());
    }
    bundle.add(Stage::Train, "pytorch/loader.py",
               "A data loader with the modelled workers and prefetch; give make_loader your own decode "
               "function. Run by "
               "itself, it reads for a minute and prints its rate.",
               blanks);
    if (job.checkpoints) {
        addCheckpointSnippet(plan, bundle);
    }
    addStoreModule(plan, bundle, Stage::Train, "pytorch");
}

} // namespace stoker
