#include "core/deploy/plan/alarms.h"
#include "core/deploy/plan/parts.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

const std::string& regionOfStored(const DeployPlan& plan) {
    return plan.route.stored == plan.route.origin ? plan.job.dataset.region : plan.job.region;
}

/// Empty unless the client keeps a cache of its own, on NVMe or in memory.
std::string planCacheFolder(DeployPlan& plan) {
    const bool inMemory = plan.client() == Client::Mountpoint && plan.layout.tuned &&
                          plan.layout.cache == Cache::Memory && plan.layout.cacheSize;
    if (!inMemory && !plan.blanks.holds("client_cache")) {
        return {};
    }
    const std::string folder = inMemory ? plan.mountPoint + "-cache" : plan.nvmeDir + "/cache";
    plan.blanks.set("cache_dir", folder)
        .flag("memory_cache", inMemory)
        .count("cache_mib", std::max(1.0, std::floor(plan.cacheSize() / units::MiB)));
    return folder;
}

Mount mountpointMount(DeployPlan& plan) {
    const Place& place = plan.route.stored;
    const Facts& facts = plan.facts;
    Mount mount{"mount-s3",
                fmt::format("s3://{}/{}", place.bucket, place.path),
                {"ro", "allow-other"},
                {"nosuid", "nodev"}};
    if (place.ownEndpoint) {
        mount.options.insert(mount.options.end(), {"endpoint-url=${ENDPOINT_URL}", "force-path-style"});
    } else {
        mount.options.push_back("region=" + regionOfStored(plan));
    }
    if (plan.layout.tuned) {
        const double threads = std::max(plan.workersPerNode() * plan.option.figures.readsInFlightPerWorker,
                                        facts.number("s3_clients.mountpoint_threads"));
        mount.options.insert(mount.options.end(),
                             {"metadata-ttl=indefinite", fmt::format("max-threads={:.0f}", threads),
                              fmt::format("read-part-size={:.0f}",
                                          facts.bytes("s3_clients.mountpoint_tuned_part") / units::byte)});
    }
    if (const std::string cache = planCacheFolder(plan); !cache.empty()) {
        mount.options.insert(mount.options.end(),
                             {"cache=" + cache, "max-cache-size=" + *plan.blanks.text("cache_mib")});
        mount.bootOptions.push_back("x-systemd.requires-mounts-for=" + cache);
    }
    return mount;
}

Mount s3fsMount(DeployPlan& plan) {
    const Place& place = plan.route.stored;
    const std::string& region = regionOfStored(plan);
    const std::string folder = place.path.empty() ? "" : ":/" + place.path.substr(0, place.path.size() - 1);
    Mount mount{"fuse.s3fs", place.bucket + folder, {"ro", "allow_other", "umask=0022", "compat_dir"}};
    if (place.ownEndpoint) {
        mount.options.insert(mount.options.end(), {"url=${ENDPOINT_URL}", "use_path_request_style"});
    } else {
        const std::string_view host = plan.service == "s3" ? "s3" : "s3express-${ZONE_ID}";
        mount.options.insert(
            mount.options.end(),
            {"endpoint=" + region, fmt::format("url=https://{}.{}.{}", host, region, plan.domain())});
    }
    if (!place.ownEndpoint && plan.job.cluster.instance.onAws) {
        mount.options.emplace_back("iam_role=auto");
    }
    if (plan.layout.tuned) {
        mount.options.push_back(
            fmt::format("parallel_count={:.0f}",
                        std::max(plan.workersPerNode(), plan.facts.number("s3_clients.s3fs_threads"))));
    }
    if (const std::string cache = planCacheFolder(plan); !cache.empty()) {
        mount.options.push_back("use_cache=" + cache);
        mount.bootOptions.push_back("x-systemd.requires-mounts-for=" + cache);
    }
    if (plan.service == "s3_express") {
        plan.notes.emplace_back(
            "Only recent releases of s3fs can read a directory bucket. If the mount is refused, "
            "choose Mountpoint as the client.");
    }
    return mount;
}

} // namespace

void planBucket(DeployPlan& plan) {
    if (plan.client() == Client::Mountpoint) {
        plan.mount = mountpointMount(plan);
    } else if (plan.client() == Client::S3fs) {
        plan.mount = s3fsMount(plan);
    }
    plan.blanks.set("stored_bucket", plan.route.stored.bucket).set("stored_region", regionOfStored(plan));
    if (plan.service == "s3_express" && !plan.route.inPlace) {
        createStorage(plan, {"store_bucket"});
        plan.notes.emplace_back(
            "Few zones offer directory buckets. The zone id must be one of them, and the nodes' own.");
    } else if (plan.service == "s3" && regionOfStored(plan) == plan.job.region) {
        plan.blanks.flag("request_metrics", true);
        planAlarms(plan, {"AWS/S3", {{"BucketName", plan.route.stored.bucket}, {"FilterId", plan.name}}},
                   {{"throttling",
                     "One request in a hundred fails, which is how S3 says Slow Down.",
                     {{"5xxErrors", "Average"}, {.expression = "100 * m1"}},
                     1,
                     Limit::RequestRate}});
    } else if (plan.service == "custom") {
        plan.notes.emplace_back(
            "The object store's keys are not in these files. Put them in an AWS profile, and name "
            "it in STORE_PROFILE for the Python files and in AWS_PROFILE for the mount.");
    }
}

} // namespace stoker
