#include "core/deploy/plan/alarms.h"
#include "core/deploy/plan/parts.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// A node can mount only in a zone that has a mount target.
void planMountTargets(DeployPlan& plan, bool regional) {
    plan.blanks.add("mount_targets")
        .set("zone", "first")
        .set("Zone", "First")
        .set("ZONE", "FIRST")
        .set("subnet", "${SUBNET_ID}");
    if (regional && (plan.job.network.otherZoneShare > 0 || plan.job.goal.multiAz)) {
        plan.blanks.add("mount_targets")
            .set("zone", "second")
            .set("Zone", "Second")
            .set("ZONE", "SECOND")
            .set("subnet", "${SECOND_SUBNET_ID}");
    }
    openPorts(plan, {{"tcp", 2049}});
}

/// EFS has neither nconnect nor pNFS, so tuning changes only the read-ahead.
Mount efsMount(const DeployPlan& plan, bool oneZone) {
    if (plan.client() == Client::EfsUtils) {
        Mount mount{"efs", "${FILE_SYSTEM_ID}:/", {"tls", "iam", "noresvport"}};
        if (oneZone && plan.job.network.otherZoneShare > 0) {
            mount.options.emplace_back("az=${ZONE}");
        }
        return mount;
    }
    const std::string_view zone = oneZone && plan.job.network.otherZoneShare > 0 ? "${ZONE}." : "";
    return {
        "nfs",
        fmt::format("{}${{FILE_SYSTEM_ID}}.efs.{}.{}:/", zone, plan.job.region, plan.domain()),
        {"nfsvers=4.1", "rsize=1048576", "wsize=1048576", "hard", "timeo=600", "retrans=2", "noresvport"}};
}

void planEfsAlarms(DeployPlan& plan) {
    const std::string_view mode = plan.storage.text("throughput_mode");
    std::vector<Alarm> alarms;
    if (plan.storage.text("performance_mode") != "maxIO") {
        alarms.push_back({"operations",
                          "The file system is near its operations a second.",
                          {{"PercentIOLimit", "Average"}},
                          nearLimit,
                          Limit::Iops});
    }
    if (mode == "elastic") {
        // Under Elastic, PermittedThroughput shows the limit of writes alone.
        const bool oneZone = plan.storage.text("deployment") == "ONE_ZONE";
        const ByteRate quota = plan.facts.rate(oneZone ? "efs.one_zone_read" : "efs.elastic_read");
        alarms.push_back({"throughput",
                          "Reads are near the default throughput quota.",
                          {{"DataReadIOBytes", "Sum"}, {.expression = "m1 / PERIOD(m1)"}},
                          quota / units::bytePerSecond * nearLimit / 100,
                          Limit::Throughput});
    } else {
        alarms.push_back({"throughput",
                          "Metered I/O is near the permitted throughput.",
                          {{"MeteredIOBytes", "Sum"},
                           {"PermittedThroughput", "Average"},
                           {.expression = "100 * m1 / PERIOD(m1) / m2"}},
                          nearLimit,
                          Limit::Throughput});
    }
    if (mode == "bursting") {
        alarms.push_back(
            {.id = "credits",
             .text = "Burst credits are running out; reads will then slow to the baseline.",
             .queries = {{"BurstCreditBalance", "Minimum"}},
             .threshold = plan.facts.bytes("efs.credits_per_tib") / units::byte * (1 - nearLimit / 100),
             .below = true});
    }
    planAlarms(plan, {"AWS/EFS", {{"FileSystemId", "${FILE_SYSTEM_ID}"}}}, std::move(alarms));
}

/// The figures of a kept file system count on its fast tier staying full, even if a run comes late.
Duration fastTierExpiry(const DeployPlan& plan) {
    const Duration twoIntervals = 2 * units::month / plan.job.usage.runsPerMonth;
    return std::clamp(units::day * std::ceil(twoIntervals / units::day), plan.facts.time("s3_files.expiry"),
                      plan.facts.time("s3_files.longest_expiry"));
}

} // namespace

void planEfs(DeployPlan& plan) {
    const Values& storage = plan.storage;
    const bool oneZone = storage.text("deployment") == "ONE_ZONE";
    const StorageClass storageClass = plan.route.inPlace ? plan.layout.homeClass : StorageClass::Standard;
    createStorage(plan, {"file_system_id"});
    plan.blanks.flag("one_zone", oneZone)
        .set("throughput_mode", storage.text("throughput_mode"))
        .set("performance_mode", storage.get<std::string>("performance_mode").value_or("generalPurpose"))
        .flag("to_ia", storageClass != StorageClass::Standard)
        .flag("to_archive", storageClass == StorageClass::Archive);
    if (const auto throughput = storage.get<ByteRate>("throughput")) {
        plan.blanks.count("throughput", *throughput / units::MiBps);
    }
    plan.finders["file_system_id"] =
        "aws efs describe-file-systems --query FileSystems[].[FileSystemId,Name] --output text";
    plan.mount = efsMount(plan, oneZone);
    planMountTargets(plan, !oneZone);
    planEfsAlarms(plan);
    if (plan.blanks.holds("client_cache")) {
        plan.notes.emplace_back(
            "AWS advises against FS-Cache on EFS: it saves repeated reads, but every open and "
            "close still reaches the server.");
    }
}

void planS3Files(DeployPlan& plan) {
    createStorage(plan, {"file_system_id"});
    plan.blanks.count("import_below", plan.storage.at<Bytes>("import_below") / units::byte);
    plan.blanks.count("expiry_days", fastTierExpiry(plan) / units::day);
    plan.finders["file_system_id"] =
        "aws s3files list-file-systems --query fileSystems[].[fileSystemId,bucket] --output text";
    plan.mount = {"s3files", "${FILE_SYSTEM_ID}:/"};
    planMountTargets(plan, true);
    std::vector<Alarm> alarms{
        {"operations",
         "Reads are near the file system's operations a second.",
         {{"DataReadBytes", "SampleCount"},
          {"MetadataReadBytes", "SampleCount"},
          {.expression = "(m1 + m2) / PERIOD(m1)"}},
         plan.facts.frequency("s3_files.read_iops") / units::perSecond * nearLimit / 100,
         Limit::Iops},
        {"imports", "Objects could not be imported from the bucket.", {{"ImportFailures", "Sum"}}, 1}};
    if (plan.route.writesToMount) {
        alarms.push_back(
            {"exports", "Files could not be exported to the bucket.", {{"ExportFailures", "Sum"}}, 1});
    }
    planAlarms(plan, {"AWS/S3/Files", {{"FileSystemId", "${FILE_SYSTEM_ID}"}}}, std::move(alarms));
    if (!plan.creates("work_bucket") || plan.route.feed == plan.route.origin) {
        plan.notes.emplace_back(
            "S3 Files needs versioning on the bucket, which cannot be undone, so the templates "
            "leave it to you: aws s3api put-bucket-versioning --bucket BUCKET "
            "--versioning-configuration Status=Enabled. Expire old versions, or they stay billed.");
    }
}

} // namespace stoker
