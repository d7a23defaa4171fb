#include "core/deploy/plan/parts.h"

namespace stoker {
namespace {

// What Stoker adds is named so that store.py can pass it over when it lists a dataset beside it.
constexpr std::string_view shardFolder = "stoker-shards/";
constexpr std::string_view copyFolder = "stoker-data/";
constexpr std::string_view checkpointFolder = "stoker-checkpoints/";
constexpr std::string_view outputFolder = "stoker-output/";

Place inWorkBucket(std::string_view folder) {
    return {"${WORK_BUCKET}", std::string(folder)};
}

Place onMount(const DeployPlan& plan, std::string_view folder) {
    const std::string path = plan.mountPoint + '/' + std::string(folder);
    return {.path = path.substr(0, path.size() - 1)};
}

/// A folder of the layout's own storage.
Place inStorage(const DeployPlan& plan, std::string_view folder) {
    if (plan.service == "s3") {
        return inWorkBucket(folder);
    }
    if (plan.isObjectStore()) {
        return {plan.route.inPlace ? "${BUCKET}" : "${STORE_BUCKET}", std::string(folder),
                plan.service == "custom"};
    }
    return onMount(plan, folder);
}

Place originOf(const DeployPlan& plan) {
    const std::string prefix = plan.entries.has("prefix") ? plan.entries.value("prefix") + '/' : "";
    if (plan.job.dataset.home.starts_with("s3")) {
        return {"${BUCKET}", prefix};
    }
    return plan.route.inPlace ? inStorage(plan, prefix) : Place{.path = "${SOURCE_DIR}"};
}

bool passesThroughWorkBucket(const DeployPlan& plan) {
    const bool copied = !plan.route.inPlace;
    return plan.service == "s3" ? copied || plan.layout.sharded : copied && plan.layout.sharded;
}

Place storedPlace(const DeployPlan& plan) {
    const Route& route = plan.route;
    if (plan.service == "s3") {
        return route.feed;
    }
    if (route.inPlace) {
        return plan.layout.sharded ? inStorage(plan, shardFolder) : route.origin;
    }
    // These two show a bucket's keys under their full paths.
    if (plan.service == "s3_files" || (route.linked && plan.storage.text("deployment") == "SCRATCH_1")) {
        return onMount(plan, route.feed.path);
    }
    return inStorage(plan, plan.layout.sharded ? shardFolder : copyFolder);
}

Place readPlace(const DeployPlan& plan) {
    if (plan.onSageMaker()) {
        return {.path = "/opt/ml/input/data/train"};
    }
    const bool mounted = plan.client() == Client::Mountpoint || plan.client() == Client::S3fs;
    return mounted ? Place{.path = plan.mountPoint} : plan.route.stored;
}

void routeCheckpoints(DeployPlan& plan) {
    Route& route = plan.route;
    const bool shared = plan.savesTo(CheckpointRoute::Shared);
    route.writesToMount = !plan.isObjectStore() && (shared || plan.job.training.writePerEpoch > Bytes{});
    if (plan.job.checkpoints) {
        route.checkpoints = shared ? inStorage(plan, checkpointFolder) : inWorkBucket(checkpointFolder);
    }
    const bool passing = plan.layout.lifetime == Lifetime::PerRun || plan.service == "file_cache" ||
                         plan.storage.text("deployment").starts_with("SCRATCH") ||
                         plan.storage.flag("auto_export");
    if ((shared || route.writesToMount) && passing && plan.service != "s3" && plan.service != "s3_files") {
        route.exportTo = inWorkBucket(checkpointFolder);
    }
}

void routeOutput(DeployPlan& plan) {
    if (plan.isObjectStore() && plan.job.training.writePerEpoch > Bytes{}) {
        plan.route.output = inStorage(plan, outputFolder);
        plan.notes.push_back("Have the job put what it writes each epoch under `" +
                             plan.route.output->text() + "`, where the nodes may write.");
    }
}

void describeRoute(DeployPlan& plan) {
    const Route& route = plan.route;
    const auto uses = [&](std::string_view bucket) {
        return route.feed.bucket == bucket || route.stored.bucket == bucket ||
               route.exportTo.value_or(Place{}).bucket == bucket ||
               route.output.value_or(Place{}).bucket == bucket ||
               route.checkpoints.value_or(Place{}).bucket == bucket;
    };
    const bool workBucket = uses("${WORK_BUCKET}");
    if (workBucket && !plan.entries.has("work_bucket")) {
        plan.created.emplace_back("work_bucket");
    }
    const bool onAws = plan.job.cluster.instance.onAws;
    const bool express = plan.service == "s3_express" || plan.job.dataset.home == "s3_express";
    plan.blanks.set("origin", route.origin.text())
        .set("feed", route.feed.text())
        .set("feed_bucket", route.feed.bucket)
        .set("feed_prefix", route.feed.path)
        .set("stored", route.stored.text())
        .set("read", route.read.text())
        .set("checkpoints", route.checkpoints ? route.checkpoints->text() : "")
        .set("written", inStorage(plan, checkpointFolder).text())
        .set("export_to", route.exportTo ? route.exportTo->text() : "")
        .flag("in_place", route.inPlace)
        .flag("linked", route.linked)
        .flag("writes", route.writesToMount)
        .flag("sharded", plan.layout.sharded)
        .flag("work_bucket", plan.creates("work_bucket"))
        .flag("s3_endpoint",
              onAws && (workBucket || plan.job.dataset.home == "s3" || plan.job.dataset.home == "s3_files"))
        .flag("express_endpoint", onAws && express);
}

} // namespace

void planRoute(DeployPlan& plan) {
    Route& route = plan.route;
    route.inPlace = plan.option.placement.storageIsHome;
    route.linked = plan.option.placement.linked || plan.service == "s3_files";
    route.origin = originOf(plan);
    route.feed = passesThroughWorkBucket(plan) ? inWorkBucket(plan.layout.sharded ? shardFolder : copyFolder)
                                               : route.origin;
    route.stored = storedPlace(plan);
    route.read = readPlace(plan);
    routeCheckpoints(plan);
    routeOutput(plan);
    describeRoute(plan);
}

} // namespace stoker
