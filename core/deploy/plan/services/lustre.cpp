#include "core/base/text.h"
#include "core/deploy/plan/alarms.h"
#include "core/deploy/plan/parts.h"
#include "core/storage/services/lustre/lustre_path.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// The client refuses any option that it does not know, NFS's rsize and nconnect among them.
void mountLustre(DeployPlan& plan, std::string_view host) {
    const bool efa = plan.client() != Client::Lustre;
    const std::string unit =
        efa ? "configure-efa-fsx-lustre-client.service" : "systemd-networkd-wait-online.service";
    plan.mount = {"lustre",
                  fmt::format("{}@tcp:/${{MOUNT_NAME}}", host),
                  {"relatime", "flock"},
                  {"x-systemd.automount", "x-systemd.requires=" + unit}};
    if (efa) {
        plan.mount->bootOptions.push_back("x-systemd.after=" + unit);
    }
    plan.blanks.set("lustre_host", host).flag("efa_client", efa);
}

void openLustrePorts(DeployPlan& plan) {
    if (plan.storage.flag("efa")) {
        openPorts(plan, {{"-1"}}, true);
        plan.notes.emplace_back(
            "EFA needs all traffic allowed between the two security groups, by group and not by "
            "address, which covers Lustre's TCP ports 988 and 1018-1023. The nodes must have EFA "
            "interfaces and lie in the file system's zone.");
    } else {
        openPorts(plan, {{"tcp", 988}, {"tcp", 1018, 1023}}, true);
    }
}

void describeLink(DeployPlan& plan) {
    const Values& storage = plan.storage;
    const std::string events = storage.get<std::string>("auto_import").value_or("NONE");
    const Bytes chunk =
        storage.get<Bytes>("imported_chunk_size").value_or(plan.facts.bytes("fsx_lustre.import_chunk"));
    const bool scratch1 = storage.text("deployment") == "SCRATCH_1";
    plan.blanks.set("auto_import", events)
        .count("chunk_size", chunk / units::MiB)
        .flag("import_path", scratch1);
    if (events == "NONE" && plan.layout.sharded) {
        plan.notes.emplace_back(
            "Without automatic import, the file system sees only the shards that exist when it is linked. "
            "Pack first, into a bucket that you enter as the work bucket.");
    }
    if (scratch1) {
        return;
    }
    // The dataset's link only imports, so nothing done on the file system can change or delete the original.
    plan.blanks.add("links")
        .set("link", "data")
        .set("Link", "Data")
        .set("LINK", "DATA")
        .set("path", plan.route.stored.path.substr(plan.mountPoint.size()))
        .set("repository", plan.route.feed.text())
        .set("imports",
             events == "NONE" ? "" : fmt::format("\"{}\"", fmt::join(splitAt(events, "_"), "\", \"")));
    if (plan.route.exportTo && storage.flag("auto_export")) {
        plan.blanks.flag("auto_export", true).flag("release", storage.flag("release"));
        plan.blanks.add("links")
            .set("link", "checkpoints")
            .set("Link", "Checkpoints")
            .set("LINK", "CHECKPOINTS")
            .set("path", '/' + plan.route.exportTo->path.substr(0, plan.route.exportTo->path.size() - 1))
            .set("repository", plan.route.exportTo->text())
            .set("exports", R"("NEW", "CHANGED", "DELETED")");
    }
}

/// A metadata configuration cannot be added later, so every Persistent 2 file system gets one.
void describeMetadata(DeployPlan& plan) {
    std::optional<double> iops = plan.storage.get<double>("metadata_iops");
    if (const auto throughput = plan.storage.get<ByteRate>("throughput")) {
        // Older tools know Intelligent-Tiering only with the figure spelt out.
        iops = iops.value_or(includedMetadataIops(*throughput, plan.facts));
        if (*throughput < plan.facts.rate("fsx_lustre.tiered_server_rate") ||
            *iops > plan.facts.number("fsx_lustre.metadata_server_iops")) {
            plan.notes.emplace_back(
                "Intelligent-Tiering at this size needs an AWS CLI or a Terraform provider from "
                "November 2026 or later; older ones refuse its throughput or metadata IOPS.");
        }
    }
    plan.blanks.set("metadata_mode", iops ? "USER_PROVISIONED" : "AUTOMATIC");
    if (iops) {
        plan.blanks.count("metadata_iops", *iops);
    }
}

void planLustreAlarms(DeployPlan& plan) {
    const MetricSource source{"AWS/FSx", {{"FileSystemId", "${FILE_SYSTEM_ID}"}}};
    std::vector<Alarm> alarms = fsxAlarms(source);
    if (plan.blanks.holds("scratch") || plan.storage.text("storage_type") == "HDD") {
        std::erase_if(alarms,
                      [](const Alarm& alarm) { return alarm.limit == Limit::Iops; }); // Not published there.
    }
    if (plan.storage.has("capacity")) {
        alarms.push_back({"space",
                          "A storage target is nearly full; writes and loads fail when any one is.",
                          {highestOf(source, "StorageCapacityUtilization")},
                          nearLimit});
    }
    if (plan.blanks.holds("auto_export")) {
        alarms.push_back({"backlog",
                          "Changes have waited an hour to pass between the file system and S3.",
                          {highestOf(source, "AgeOfOldestQueuedMessage")},
                          units::hour / units::second});
    }
    planAlarms(plan, source, std::move(alarms));
}

} // namespace

void planLustre(DeployPlan& plan) {
    const Values& storage = plan.storage;
    createStorage(plan, {"file_system_id", "mount_name"});
    planFsx(plan);
    plan.blanks.flag("scratch", storage.text("deployment").starts_with("SCRATCH"))
        .flag("efa", storage.flag("efa"))
        .set("drive_cache", storage.text("drive_cache"));
    for (const char* key : {"throughput_per_tib", "stripe_count"}) {
        if (const auto value = storage.get<double>(key)) {
            plan.blanks.count(key, *value);
        }
    }
    if (storage.text("deployment") == "PERSISTENT_2") {
        describeMetadata(plan);
    }
    if (plan.route.linked) {
        describeLink(plan);
    }
    mountLustre(plan, fsxHost(plan));
    openLustrePorts(plan);
    planLustreAlarms(plan);
}

void planFileCache(DeployPlan& plan) {
    createStorage(plan, {"file_cache_id", "mount_name"});
    planFsx(plan);
    const double perTib = plan.facts.number("file_cache.throughput_per_tib");
    const bool fromBucket = plan.route.feed.isBucket();
    plan.blanks.count("throughput_per_tib", perTib)
        .count("metadata_capacity", plan.facts.bytes("file_cache.metadata_volume") / units::GiB)
        .set("path", plan.route.stored.path.substr(plan.mountPoint.size()))
        .set("repository", fromBucket ? plan.route.feed.text() : "nfs://${SOURCE_NFS}")
        .flag("from_nfs", !fromBucket);
    plan.finders["mount_name"] = "aws fsx describe-file-caches --query "
                                 "FileCaches[].[FileCacheId,LustreConfiguration.MountName] --output text";
    mountLustre(plan, fsxHost(plan, "${FILE_CACHE_ID}"));
    openLustrePorts(plan);
    const ByteRate most = perTib * units::MBps *
                          (plan.storage.at<Bytes>("capacity") / plan.facts.bytes("fsx_lustre.quoted_tib"));
    planAlarms(plan, {"AWS/FSx", {{"FileCacheId", "${FILE_CACHE_ID}"}}},
               {{"disks",
                 "Reads are near the cache's disk throughput.",
                 {{"DataReadBytes", "Sum"}, {.expression = "m1 / PERIOD(m1)"}},
                 most / units::bytePerSecond * nearLimit / 100,
                 Limit::Throughput,
                 "disk"}});
}

void planCustom(DeployPlan& plan) {
    if (plan.isObjectStore()) {
        planBucket(plan);
    } else if (plan.client() == Client::Nfs) {
        plan.mount = nfsMount(plan, "${SERVER}:${EXPORT_PATH}", "4.1", units::MiB);
    } else {
        mountLustre(plan, "${SERVER}");
        plan.finders["mount_name"] = "lfs getname  # on a machine that mounts it already";
        plan.notes.emplace_back(
            "The files take this parallel file system for Lustre over TCP. For another kind, "
            "mount it at the same folder with its maker's client; the rest still applies.");
    }
}

} // namespace stoker
