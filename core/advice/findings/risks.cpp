// Findings about checkpoints, failures and what could be lost.
#include "core/advice/findings/inquiry.h"
#include "core/advice/platform.h"
#include "core/base/format.h"

#include <fmt/format.h>

namespace stoker {
namespace {

void findOnlyCopies(Inquiry& inquiry) {
    const Design& design = inquiry.design();
    if (risksOnlyCopyOfData(design)) {
        inquiry.report({"only_copy", Severity::Error,
                        "This storage is not durable, and it would hold the only copy of the data.",
                        "Keep the data in S3 and set dataset.home to s3, or use a persistent type."});
    }
    if (risksOnlyCopyOfSaves(design)) {
        inquiry.report({"checkpoint_not_durable", Severity::Error,
                        "This storage is not durable, and it would hold the only copy of the checkpoints.",
                        "Export them to a linked bucket automatically, or set checkpoint_to to s3."});
    }
}

void findUnusablePaths(Inquiry& inquiry) {
    const Design& design = inquiry.design();
    if (!platformAllows(inquiry.job(), *design.layout)) {
        inquiry.report({"not_on_sagemaker", Severity::Error,
                        "A SageMaker training job cannot make this mount.",
                        "Read S3 through an input mode or the loader, use EFS or FSx for Lustre, or set "
                        "compute.platform to ec2."});
    }
    if (readsStraightToGpu(design)) {
        const bool decodes = inquiry.job().training.cpuTimePerSample > Duration{};
        inquiry.report(
            {"gpudirect", decodes ? Severity::Error : Severity::Info,
             decodes ? "GPUDirect Storage bypasses the host, but this job prepares its samples on the CPU."
                     : "Only reads made through cuFile use GPUDirect Storage; ordinary data loaders do not.",
             "Load with a library that calls cuFile, such as DALI or KvikIO, and decode on the GPU."});
    }
}

void findCheckpointCosts(Inquiry& inquiry) {
    const Run& run = inquiry.run();
    const Checkpoints& checkpoints = *inquiry.job().checkpoints;
    const Save& save = inquiry.design().durableSave();
    const bool background = savesInBackground(inquiry.layout());
    if (const Duration paused = run.timeline.timeIn(PhaseKind::Checkpoints); inquiry.matters(paused)) {
        const std::string_view inBackground = "Save less often, or to storage that takes writes faster.";
        const std::string_view inForeground =
            "Save asynchronously, or to NVMe with a drain in the background, or order more write throughput.";
        inquiry.reportWait(
            "checkpoint_stalls", paused,
            fmt::format("Each checkpoint of {} is written at {} and stops training for {}, {} of the run.",
                        formatBytes(checkpoints.size), formatRate(checkpoints.size / save.write.duration),
                        formatDuration(run.saving.pause), formatPercent(paused / run.timeline.rented())),
            fmt::format("{}{}",
                        checkpoints.oneWriter && inquiry.context().nodes() > 1
                            ? "Let every node write its own part. "
                            : "",
                        background ? inBackground : inForeground));
    }
    if (inquiry.layout().checkpointTo == CheckpointRoute::NvmeThenS3) {
        inquiry.report({"checkpoint_not_durable", Severity::Warning,
                        fmt::format("A checkpoint on NVMe is lost with its node. It is not safe until it has "
                                    "drained to S3, {} after it is saved.",
                                    formatDuration(run.saving.unsafeFor)),
                        fmt::format("Keep the one before until the drain has finished. Keeping up takes {}.",
                                    formatRate(checkpoints.size / checkpoints.every)),
                        std::nullopt, run.saving.unsafeFor});
    } else if (background) {
        inquiry.report(
            {"checkpoint_not_durable", Severity::Info,
             fmt::format("An asynchronous checkpoint is not safe until it is written, {} after it is saved.",
                         formatDuration(run.saving.unsafeFor)),
             "Keep the one before until then.", std::nullopt, run.saving.unsafeFor});
    }
}

void findBetterInterval(Inquiry& inquiry, Duration mttf) {
    const Run& run = inquiry.run();
    const Context& context = inquiry.context();
    const Duration training =
        run.timeline.rented() - run.startup() - run.timeline.waitingFor(Limit::Checkpoint);
    // Intervals count compute time, but failures strike in wall time.
    const Duration wall = std::max(bestCheckpointInterval(run.saving.pause, mttf), run.saving.unsafeFor);
    Job changed = inquiry.job();
    changed.checkpoints->every = std::max(
        units::minute, units::minute * std::round(wall * (context.computeTime() / training) / units::minute));
    const Context otherContext(changed, context.catalog(), context.prices());
    const auto other = evaluate(otherContext, inquiry.layout());
    const Duration gain = other ? run.timeline.rented() - (*other)->run().timeline.rented() : Duration{};
    constexpr double worthMentioning = 0.002;
    if (gain > run.timeline.rented() * worthMentioning) {
        inquiry.report(
            {"checkpoint_interval", inquiry.matters(gain) ? Severity::Warning : Severity::Info,
             fmt::format(
                 "With a failure every {}, saves and lost work together take {} more than they need to.",
                 formatDuration(mttf), formatDuration(gain)),
             fmt::format("Save every {} of compute, not every {}.",
                         formatDuration(changed.checkpoints->every),
                         formatDuration(inquiry.job().checkpoints->every)),
             inquiry.costOfWaiting(gain), gain});
        inquiry.prescribe(Cure{"Save every " + formatDuration(changed.checkpoints->every),
                               {{"checkpoint.every", changed.checkpoints->every}}});
    }
}

void findFailures(Inquiry& inquiry) {
    const Job& job = inquiry.job();
    const Run& run = inquiry.run();
    if (!job.cluster.meanTimeToFailure) {
        const double expected = inquiry.context().facts().number("checkpoint.failures_per_node_day") *
                                job.cluster.nodes * (run.timeline.rented() / units::day);
        constexpr double likelyEnough = 0.5;
        if (expected > likelyEnough) {
            inquiry.report({"failures_ignored", Severity::Info,
                            fmt::format("These figures count no failures. At the rates published for large "
                                        "clusters, this run would meet about {}.",
                                        formatNumber(std::ceil(expected - likelyEnough))),
                            fmt::format("Enter compute.mean_time_to_failure; those rates give {}.",
                                        formatDuration(run.timeline.rented() / expected))});
            const Duration between = run.timeline.rented() / expected;
            const Duration step = between < 10 * units::hour ? units::minute : units::hour;
            inquiry.prescribe(
                Cure{"Count failures", {{"compute.mean_time_to_failure", step * std::ceil(between / step)}}});
        }
        return;
    }
    if (inquiry.matters(run.loss.time)) {
        inquiry.report(
            {"restarts", run.loss.hopeless ? Severity::Error : Severity::Warning,
             run.loss.hopeless
                 ? "Failures come faster than the job can save its work. The figures stop at a thousand "
                   "times its length."
                 : fmt::format(
                       "About {} failures or interruptions in a run cost {} in restarts and lost work.",
                       formatNumber(run.loss.failures), formatDuration(run.loss.time)),
             job.checkpoints ? "Save more often, and shorten the start-up that every restart repeats."
                             : "Save checkpoints: without them, every failure starts the run again.",
             inquiry.costOfWaiting(run.loss.time), run.loss.time});
    }
    if (job.checkpoints) {
        findBetterInterval(inquiry, *job.cluster.meanTimeToFailure);
    }
}

void findOmissions(Inquiry& inquiry) {
    const Job& job = inquiry.job();
    const Run& run = inquiry.run();
    if (!job.checkpoints && run.timeline.rented() > units::day) {
        const bool lightReads = job.byteDemand() / job.cluster.gpus < units::MBps;
        inquiry.report({"no_checkpoints", Severity::Info,
                        lightReads ? fmt::format("The whole job reads only {}. Checkpoints, of which none "
                                                 "are entered, decide whether a file system is needed.",
                                                 formatRate(job.byteDemand()))
                                   : "No checkpoints are entered, although the run lasts over a day. Large "
                                     "ones can change which storage wins.",
                        "Enter checkpoint.size and checkpoint.every."});
    }
    const Duration first = run.preparation.elapsed() + run.timeline.elapsed();
    if (job.goal.deadline && run.timeline.elapsed() <= *job.goal.deadline && first > *job.goal.deadline) {
        inquiry.report({"preparation", Severity::Warning,
                        fmt::format("The deadline counts the run alone. With the {} of packing and loading "
                                    "before it, the first run ends after {}.",
                                    formatDuration(run.preparation.elapsed()), formatDuration(first)),
                        "Prepare the data ahead of time.", std::nullopt, run.preparation.elapsed()});
    }
    if (!inquiry.option().calibrated) {
        inquiry.report({"uncalibrated", Severity::Info,
                        fmt::format("{} is uncalibrated: no complete published measurement backs these "
                                    "figures, so their ranges are wider.",
                                    inquiry.site().store.service->name()),
                        "Time one epoch on it, and calibrate with that."});
    }
    if (inquiry.site().linked && !inquiry.site().store.traits.followsChanges &&
        !inquiry.design().rebuildsEachRun() && job.dataset.changedSharePerMonth > 0) {
        inquiry.report(
            {"stale_files", Severity::Warning,
             "Files that change in the bucket stay stale on the file system until an import task runs.",
             "Set auto_import to NEW_CHANGED_DELETED; it moves only names."});
    }
}

} // namespace

void findRisks(Inquiry& inquiry) {
    findOnlyCopies(inquiry);
    findUnusablePaths(inquiry);
    if (inquiry.job().checkpoints) {
        findCheckpointCosts(inquiry);
    }
    findFailures(inquiry);
    findOmissions(inquiry);
}

} // namespace stoker
