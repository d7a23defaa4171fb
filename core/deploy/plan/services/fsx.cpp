#include "core/deploy/plan/alarms.h"
#include "core/deploy/plan/parts.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

constexpr double backupDays = 7;

MetricSource fsxMetrics() {
    return {"AWS/FSx", {{"FileSystemId", "${FILE_SYSTEM_ID}"}}};
}

/// A thin volume that may fill the SSD, or hold all the data where some of it is tiered away.
Bytes ontapVolumeSize(const DeployPlan& plan) {
    const Facts& facts = plan.facts;
    const Bytes usable = plan.storage.at<Bytes>("capacity") * (1 - facts.number("fsx_ontap.overhead"));
    const Checkpoints saved = plan.job.checkpoints.value_or(Checkpoints{});
    const Bytes held = plan.option.placement.bytes + saved.size * (saved.keep + 1);
    // ONTAP allows one inode for each 4 KiB of the volume.
    const Bytes forInodes = 4 * units::KiB * plan.option.placement.files;
    const Bytes size = std::max(usable, std::max(held, forInodes) / (1 - facts.number("files.headroom")));
    return plan.storage.text("volume_style") == "FLEXVOL"
               ? std::min(size, facts.bytes("fsx_ontap.largest_flexvol"))
               : size;
}

std::string_view ontapTiering(const Values& storage) {
    const double share = storage.get<double>("capacity_pool_share").value_or(0);
    if (share >= 1) {
        return "ALL";
    }
    return share > 0 ? "AUTO" : "NONE";
}

} // namespace

void createStorage(DeployPlan& plan, std::initializer_list<std::string_view> yields) {
    plan.blanks.flag("creates_storage", true);
    plan.created.insert(plan.created.end(), yields.begin(), yields.end());
}

std::string fsxHost(const DeployPlan& plan, std::string_view id) {
    return fmt::format("{}.fsx.{}.{}", id, plan.job.region, plan.domain());
}

void planFsx(DeployPlan& plan) {
    const Values& storage = plan.storage;
    Blanks& blanks = plan.blanks;
    const bool backups = storage.get<Bytes>("backup") > Bytes{};
    blanks.set("deployment", storage.text("deployment"))
        .set("storage_type", storage.get<std::string>("storage_type").value_or("SSD"))
        .set("compression", storage.get<std::string>("compression").value_or("NONE"))
        .flag("multi_az", storage.text("deployment").starts_with("MULTI_AZ"))
        .count("backup_days", backups ? backupDays : 0);
    if (const auto capacity = storage.get<Bytes>("capacity")) {
        blanks.count("capacity", *capacity / units::GiB);
    }
    if (const auto throughput = storage.get<ByteRate>("throughput")) {
        blanks.count("throughput", *throughput / units::MBps);
    }
    if (const auto iops = storage.get<double>("iops")) {
        blanks.count("iops", *iops);
    }
    if (const auto cache = storage.get<Bytes>("read_cache")) {
        blanks.set("cache_mode", *cache > Bytes{} ? "USER_PROVISIONED" : "NO_CACHE")
            .count("read_cache", *cache / units::GiB);
    }
    if (backups) {
        plan.notes.push_back(
            fmt::format("Daily backups are kept for {} days. Set the retention that gives the backup "
                        "storage you entered.",
                        backupDays));
    }
}

void planFsxOntap(DeployPlan& plan) {
    const Values& storage = plan.storage;
    const double pairs = storage.at<double>("ha_pairs");
    createStorage(plan, {"file_system_id", "svm_id", "volume_id"});
    planFsx(plan);
    const double gibibytes = std::floor(ontapVolumeSize(plan) / units::GiB);
    plan.blanks.count("ha_pairs", pairs)
        .count("pair_throughput", storage.at<ByteRate>("throughput") / pairs / units::MBps)
        .set("volume_style", storage.text("volume_style"))
        .count("volume_bytes", gibibytes * units::GiB / units::byte)
        .set("tiering", ontapTiering(storage))
        .set("efficiency", storage.text("compression") == "ON" ? "true" : "false")
        .set("svm", "training")
        .set("nfs_mode", plan.client() == Client::Pnfs ? "pnfs" : "nfsv3");
    const std::string host = fsxHost(plan, "${SVM_ID}.${FILE_SYSTEM_ID}");
    plan.mount = nfsMount(plan, host + ':' + plan.entries.value("export_path", "/data"),
                          plan.client() == Client::Pnfs ? "4.1" : "3", 256 * units::KiB);
    plan.blanks.set("junction", plan.entries.value("export_path", "/data"))
        .set("management_host", fsxHost(plan, "management.${FILE_SYSTEM_ID}"));
    openPorts(plan, {{"tcp", 22},
                     {"tcp", 111},
                     {"udp", 111},
                     {"tcp", 443},
                     {"tcp", 635},
                     {"udp", 635},
                     {"tcp", 2049},
                     {"udp", 2049},
                     {"tcp", 4045, 4046},
                     {"udp", 4045, 4046},
                     {"udp", 4049}});
    std::vector<Alarm> alarms = fsxAlarms(fsxMetrics());
    alarms.push_back({"space",
                      "The SSD or a volume is nearly full.",
                      {highestOf(fsxMetrics(), "StorageCapacityUtilization")},
                      nearLimit});
    planAlarms(plan, fsxMetrics(), std::move(alarms));
    if (storage.text("deployment").ends_with('3')) {
        plan.notes.emplace_back(
            "The third generation of FSx for ONTAP needs an AWS CLI or a Terraform provider from "
            "November 2026 or later; older ones refuse its deployment type.");
    }
}

void planOpenZfs(DeployPlan& plan) {
    createStorage(plan, {"file_system_id", "volume_id"});
    planFsx(plan);
    const bool tiered = plan.storage.text("storage_type") == "INTELLIGENT_TIERING";
    plan.blanks.count("record_size",
                      plan.facts.bytes(tiered ? "files.tiered_block" : "fsx_openzfs.record_size") /
                          units::KiB);
    // The two smallest servers take smaller requests: 256 KiB at 64 MB/s and 512 KiB at 128.
    const double throughput = plan.storage.at<ByteRate>("throughput") / units::MBps;
    const Bytes transfer = throughput <= 128 ? 4 * units::KiB * throughput : units::MiB;
    plan.mount = nfsMount(plan, fsxHost(plan) + ":/fsx", "4.1", transfer);
    openPorts(plan, {{"tcp", 111},
                     {"udp", 111},
                     {"tcp", 2049},
                     {"udp", 2049},
                     {"tcp", 20001, 20003},
                     {"udp", 20001, 20003}});
    std::vector<Alarm> alarms = fsxAlarms(fsxMetrics());
    if (!tiered) {
        alarms.push_back({"space",
                          "The file system is nearly full.",
                          {{"UsedStorageCapacity", "Average"}},
                          plan.storage.at<Bytes>("capacity") / units::byte * nearLimit / 100});
    }
    planAlarms(plan, fsxMetrics(), std::move(alarms));
}

void planWindows(DeployPlan& plan) {
    createStorage(plan, {"file_system_id"});
    planFsx(plan);
    const std::string credentials = fmt::format("/etc/{}.credentials", plan.name);
    plan.mount = {
        "cifs", "//${SERVER}/share", {"vers=3.1.1", "sec=ntlmsspi", "cred=" + credentials, "cache=strict"}};
    if (plan.layout.tuned) {
        plan.mount->options.emplace_back("multichannel");
        plan.mount->options.push_back(
            fmt::format("max_channels={}", plan.facts.number("fsx_windows.smb_channels")));
    }
    if (plan.route.writesToMount) {
        plan.mount->options.emplace_back("noperm");
    }
    plan.blanks.set("credentials", credentials);
    plan.finders["server"] =
        "aws fsx describe-file-systems --query "
        "FileSystems[].[FileSystemId,WindowsConfiguration.PreferredFileServerIp] --output text";
    openPorts(plan, {{"tcp", 445}, {"tcp", 5985}});
    std::vector<Alarm> alarms = fsxAlarms(fsxMetrics());
    alarms.push_back({.id = "space",
                      .text = "The file system is nearly full.",
                      .queries = {{"FreeStorageCapacity", "Minimum"}},
                      .threshold = plan.storage.at<Bytes>("capacity") / units::byte * (1 - nearLimit / 100),
                      .below = true});
    planAlarms(plan, fsxMetrics(), std::move(alarms));
    plan.notes.push_back(
        fmt::format("The file system joins an AWS Managed Microsoft AD, which is not created or priced here. "
                    "Put a user's "
                    "username=, password= and domain= lines in {} on each node, with mode 600.",
                    credentials));
    if (plan.blanks.holds("multi_az")) {
        plan.notes.emplace_back(
            "Linux clients do not follow a failover: they resume only after the failback.");
    }
}

} // namespace stoker
