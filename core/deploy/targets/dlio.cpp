#include "core/base/format.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {

void writeDlio(const DeployPlan& plan, Bundle& bundle) {
    const Job& job = plan.job;
    const Reading reading = readingOf(plan);
    const bool readOnly = plan.isObjectStore() && !plan.blanks.holds("nvme_copy");
    const Place& place = readOnly ? plan.route.stored : reading.place;
    // DLIO makes its own data. Five times the nodes' memory keeps their caches out of the result, but it
    // must fit into the space that is left free, and give every worker a file.
    const bool local = plan.blanks.holds("nvme_copy") || plan.service == "ebs";
    const double gpus = local ? plan.gpusPerNode() : job.cluster.gpus;
    const double room =
        plan.option.placement.files * (readOnly ? 1 : plan.facts.number("files.headroom") / 2);
    const double uncached = 5 * job.cluster.instance.memory * job.cluster.nodes / reading.fileSize;
    const double files = std::ceil(std::max(std::min(room, uncached), gpus * job.training.workersPerGpu));
    const bool packed = reading.samplesPerFile > 1;
    const double busy = std::min(1.0, reading.expected * job.cluster.nodes / job.byteDemand());
    Blanks blanks = plan.blanks;
    blanks.set("bucket", place.bucket)
        .set("folder", place.isBucket() ? "stoker-dlio"
                                        : (plan.blanks.holds("nvme_copy") ? plan.nvmeDir : plan.mountPoint) +
                                              "/stoker-dlio")
        .flag("packed", packed)
        .count("files", files)
        .count("subfolders", std::floor(files / 10000))
        .count("samples_per_file", reading.samplesPerFile)
        .count("sample_bytes", std::max(1.0, reading.fileSize / reading.samplesPerFile / units::byte))
        .count("batch_size", job.training.batchSize)
        .count("prefetch", job.training.prefetchBatches)
        .count("gpus", gpus)
        .set("step_seconds",
             fmt::format("{:.6f}", job.training.batchSize / job.training.samplesPerGpu / units::second))
        .set("decode_seconds", fmt::format("{:.6f}", job.training.cpuTimePerSample / units::second))
        .set("busy", fmt::format("{:.2f}", std::floor(busy * 90) / 100));
    bundle.add(Stage::Check, "dlio/workload.yaml",
               fmt::format("The job for the DLIO benchmark, on data that it generates and you delete "
                           "afterwards. Stoker expects "
                           "the emulated GPUs to be {} busy, reading {} on each node.",
                           formatPercent(busy), formatRate(reading.expected)),
               blanks);
}

} // namespace stoker
