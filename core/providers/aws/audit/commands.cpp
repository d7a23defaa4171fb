#include "core/providers/aws/audit/commands.h"

#include "core/base/text.h"
#include "core/io/quoting.h"
#include "core/storage/changes.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace stoker::aws {
namespace {

std::string callOf(std::string_view command, const audit::Resource& resource) {
    return fmt::format("aws {} --region {}", command, shellQuoted(resource.region));
}

std::string callOnSystem(std::string_view command, const audit::Resource& resource) {
    return fmt::format("{} --file-system-id {}", callOf(command, resource), shellQuoted(resource.id));
}

template <typename Unit>
long long wholeIn(const Values& settings, std::string_view key, Unit unit) {
    const Value one = unit;
    return std::llround(amountIn(settings.find(key)) / amountIn(&one));
}

/// The type's name in the API, and the flag of its block.
std::pair<std::string_view, std::string_view> fsxNamesOf(const audit::Resource& resource) {
    static const std::map<std::string_view, std::pair<std::string_view, std::string_view>> names{
        {"fsx_lustre", {"LUSTRE", "--lustre-configuration"}},
        {"fsx_ontap", {"ONTAP", "--ontap-configuration"}},
        {"fsx_openzfs", {"OPENZFS", "--open-zfs-configuration"}},
        {"fsx_windows", {"WINDOWS", "--windows-configuration"}},
        {"file_cache", {"LUSTRE", "--lustre-configuration"}}};
    return names.at(resource.service);
}

/// What a setting adds to the type's block. Null for one that a request does not name.
nlohmann::json fsxFieldOf(const audit::Resource& resource, const Values& settings, std::string_view key) {
    const bool isProvisioned = resource.settings.has(key) && settings.has(key);
    if (key == "iops" && resource.service != "fsx_lustre") {
        const bool isIncluded =
            !isProvisioned || amountIn(settings.find(key)) <=
                                  3 * static_cast<double>(wholeIn(settings, "capacity", units::GiB));
        return {{"DiskIopsConfiguration",
                 isIncluded
                     ? nlohmann::json{{"Mode", "AUTOMATIC"}}
                     : nlohmann::json{{"Mode", "USER_PROVISIONED"}, {"Iops", wholeIn(settings, key, 1.0)}}}};
    }
    if (!settings.has(key)) {
        return {};
    }
    if (key == "throughput" && resource.service == "fsx_ontap") {
        return {{"ThroughputCapacityPerHAPair",
                 wholeIn(settings, key, units::MBps) / std::max(1LL, wholeIn(settings, "ha_pairs", 1.0))}};
    }
    if (key == "throughput") {
        return {{"ThroughputCapacity", wholeIn(settings, key, units::MBps)}};
    }
    if (key == "metadata_iops") {
        return isProvisioned
                   ? nlohmann::json{{"MetadataConfiguration",
                                     {{"Mode", "USER_PROVISIONED"}, {"Iops", wholeIn(settings, key, 1.0)}}}}
                   : nlohmann::json();
    }
    return {{key == "ha_pairs" ? "HAPairs" : "PerUnitStorageThroughput", wholeIn(settings, key, 1.0)}};
}

std::string efsModeFlagsOf(const Values& settings) {
    return fmt::format("--throughput-mode {}{}", settings.text("throughput_mode"),
                       settings.has("throughput") ? fmt::format(" --provisioned-throughput-in-mibps {}",
                                                                wholeIn(settings, "throughput", units::MiBps))
                                                  : "");
}

std::string commandToCreateFsx(const audit::Resource& resource, const Values& to,
                               const audit::Resource* beside) {
    nlohmann::json block{{"DeploymentType", to.text("deployment")}};
    for (const std::string_view key :
         {"throughput_per_tib", "throughput", "ha_pairs", "iops", "metadata_iops"}) {
        if (const nlohmann::json field = fsxFieldOf(resource, to, key); !field.is_null()) {
            block.update(field);
        }
    }
    if (resource.service == "fsx_lustre" && to.text("compression") == "LZ4") {
        block["DataCompressionType"] = "LZ4";
    }
    if (to.has("drive_cache")) {
        block["DriveCacheType"] = to.text("drive_cache");
    }
    if (to.flag("efa")) {
        block["EfaEnabled"] = true;
        block.emplace("MetadataConfiguration", nlohmann::json{{"Mode", "AUTOMATIC"}});
    }
    const std::vector<std::string>& subnets = beside != nullptr ? beside->subnets : resource.subnets;
    if (subnets.size() > 1) {
        block["PreferredSubnetId"] = subnets.front();
    }
    std::vector<std::string> quoted;
    std::ranges::transform(subnets, std::back_inserter(quoted), shellQuoted);
    return fmt::format(
        R"({} --file-system-type {}{}{} --subnet-ids {} --security-group-ids "${{SECURITY_GROUP_ID:?}}" {} {})",
        callOf("fsx create-file-system", resource), fsxNamesOf(resource).first,
        to.has("storage_type") ? fmt::format(" --storage-type {}", to.text("storage_type")) : "",
        to.has("capacity") ? fmt::format(" --storage-capacity {}", wholeIn(to, "capacity", units::GiB)) : "",
        quoted.empty() ? R"("${SUBNET_ID:?}")" : fmt::format("{}", fmt::join(quoted, " ")),
        fsxNamesOf(resource).second, shellQuoted(block.dump()));
}

std::string commandToAddRule(const std::string& bucket, const nlohmann::json& rule) {
    const std::string name = bucket.empty() ? R"("${BUCKET:?}")" : shellQuoted(bucket);
    // S3 can only replace all of a bucket's rules, so those that it has are read and sent again.
    return fmt::format(
        R"sh({{ now=$(aws s3api get-bucket-lifecycle-configuration --bucket {0} --output json 2>&1) || {{ [[ $now == *NoSuchLifecycleConfiguration* ]] && now='{{"Rules": []}}'; }}; }} && )sh"
        R"sh(aws s3api put-bucket-lifecycle-configuration --bucket {0} --lifecycle-configuration "$(jq --argjson rule {1} '{{Rules: ([.Rules[] | select(.ID != $rule.ID)] + [$rule])}}' <<<"$now")" )sh"
        R"sh(--transition-default-minimum-object-size "$(jq -r '.TransitionDefaultMinimumObjectSize // "all_storage_classes_128K"' <<<"$now")")sh",
        name, shellQuoted(rule.dump()));
}

nlohmann::json wholeBucketRule(std::string_view id, std::string_view action, nlohmann::json value) {
    return {
        {"ID", id}, {"Status", "Enabled"}, {"Filter", nlohmann::json::object()}, {action, std::move(value)}};
}

constexpr std::string_view copyToBucket =
    R"(mountpoint -q "${MOUNT:?}" && aws s3 sync "$MOUNT" "s3://${BUCKET:?}/${PREFIX:?}/" --no-follow-symlinks)";
constexpr std::string_view aboutTheCopy = "# Run this as root where the system is mounted at MOUNT. A bucket "
                                          "keeps no owners, permissions or symbolic links.";

} // namespace

bool takesBackups(const audit::Resource& resource) {
    // A system that is linked to a bucket takes none, and ONTAP backs up its volumes one by one.
    const bool isPlainLustre = resource.service == "fsx_lustre" &&
                               resource.settings.text("deployment").starts_with("PERSISTENT") &&
                               resource.isLinked != true;
    return isPlainLustre || resource.service == "fsx_openzfs" || resource.service == "fsx_windows" ||
           resource.service == "efs";
}

Commands commandsToChangeSystem(const audit::Resource& resource, const Values& from, const Values& to) {
    if (resource.service == "efs") {
        Commands commands{callOnSystem("efs update-file-system", resource) + ' ' + efsModeFlagsOf(to)};
        if (to.has("throughput")) {
            commands.insert(
                commands.begin(),
                "# After this, the throughput cannot be lowered, nor the mode changed, for 24 hours.");
        }
        return commands;
    }
    const std::string update = callOnSystem("fsx update-file-system", resource);
    Commands commands;
    if (from.get<Bytes>("capacity") != to.get<Bytes>("capacity")) {
        commands.push_back(
            fmt::format("{} --storage-capacity {}", update, wholeIn(to, "capacity", units::GiB)));
    }
    // IOPS must fit the throughput at every step.
    const bool slowsDown = amountIn(to.find("throughput")) < amountIn(from.find("throughput"));
    const auto keys = slowsDown ? std::array{"iops", "throughput", "throughput_per_tib"}
                                : std::array{"throughput", "throughput_per_tib", "iops"};
    for (const std::string_view key : keys) {
        if (const nlohmann::json field = fsxFieldOf(resource, to, key);
            !field.is_null() && field != fsxFieldOf(resource, from, key)) {
            if (!commands.empty()) {
                commands.emplace_back(
                    "# Wait until that has finished. AWS may take the next change only 6 hours later.");
            }
            commands.push_back(
                fmt::format("{} {} {}", update, fsxNamesOf(resource).second, shellQuoted(field.dump())));
        }
    }
    return commands;
}

Commands commandsToMoveSystem(const audit::Resource& resource, const Values& to,
                              const audit::Resource* beside) {
    Commands commands;
    if (resource.service == "efs") {
        commands = {fmt::format("{} --encrypted --availability-zone-name {} {}",
                                callOf("efs create-file-system", resource),
                                shellQuoted(beside != nullptr ? beside->zone : resource.zone),
                                efsModeFlagsOf(to)),
                    "# Give the new system a mount target in the GPUs' subnet."};
    } else {
        commands = {commandToCreateFsx(resource, to, beside)};
    }
    if (resource.service == "fsx_ontap" || resource.service == "fsx_windows") {
        commands.emplace_back(
            resource.service == "fsx_ontap"
                ? "# Give the new system a storage virtual machine and volumes, as the old one has."
                : "# Add the old system's Active Directory to that call.");
    }
    commands.insert(commands.end(),
                    {"# Mount the old system at OLD and the new one at NEW. Copy as root, stop the jobs, and "
                     "run the same line again.",
                     R"(mountpoint -q "${OLD:?}" && mountpoint -q "${NEW:?}" && rsync -aH "$OLD/" "$NEW/")",
                     "# This prints nothing if the two are the same. Only then move the jobs, and later "
                     "delete the old system.",
                     R"(rsync -aH --checksum --dry-run --itemize-changes "${OLD:?}/" "${NEW:?}/")"});
    return commands;
}

Commands commandsToDeleteSystem(const audit::Resource& resource) {
    if (resource.service == "file_cache") {
        return {"# First write back what has changed, with lfs hsm_archive. The rest is in the linked "
                "repositories already. Then uncomment the next command.",
                fmt::format("#{} --file-cache-id {}", callOf("fsx delete-file-cache", resource),
                            shellQuoted(resource.id))};
    }
    const std::string deletion = callOnSystem(
        resource.service == "efs" ? "efs delete-file-system" : "fsx delete-file-system", resource);
    if (resource.service == "efs") {
        const std::string state = callOf("backup describe-backup-job", resource) +
                                  R"( --backup-job-id "$job" --query State --output text)";
        return {
            fmt::format(
                R"sh(job=$({} --backup-vault-name "${{VAULT:?}}" --iam-role-arn "${{BACKUP_ROLE_ARN:?}}" --resource-arn "$({} --query 'FileSystems[0].FileSystemArn' --output text)" --query BackupJobId --output text))sh",
                callOf("backup start-backup-job", resource),
                callOnSystem("efs describe-file-systems", resource)),
            "# The next line does nothing until the backup is complete. EFS also needs its mount targets "
            "deleted first.",
            fmt::format("[[ $({}) == COMPLETED ]] && {}", state, deletion)};
    }
    if (takesBackups(resource)) {
        const std::string state =
            callOf("fsx describe-backups", resource) +
            R"( --backup-ids "${backup:?}" --query 'Backups[0].Lifecycle' --output text)";
        return {fmt::format("backup=$({} --query Backup.BackupId --output text)",
                            callOnSystem("fsx create-backup", resource)),
                "# The next line does nothing until the backup is complete.",
                fmt::format("[[ $({}) == AVAILABLE ]] && {}", state, deletion)};
    }
    if (resource.service == "fsx_ontap") {
        return {fmt::format("# Back up each volume, which {} --filters Name=file-system-id,Values={} lists.",
                            callOf("fsx describe-volumes", resource), shellQuoted(resource.id)),
                callOf("fsx create-backup", resource) + R"( --volume-id "${VOLUME_ID:?}")",
                "# Once the backups are complete, delete the volumes and their virtual machines. AWS refuses "
                "the next line until then.",
                deletion};
    }
    return {std::string(aboutTheCopy), fmt::format("{} && {}", copyToBucket, deletion)};
}

Commands commandsToLink(const audit::Resource& resource) {
    Commands commands{std::string(aboutTheCopy), std::string(copyToBucket)};
    if (resource.settings.text("deployment") != "SCRATCH_1") {
        commands.insert(
            commands.end(),
            {"# From then on, this copies what is written. It passes no deletion on.",
             callOnSystem("fsx create-data-repository-association", resource) +
                 R"( --file-system-path / --data-repository-path "s3://${BUCKET:?}/${PREFIX:?}/" --s3 'AutoExportPolicy={Events=[NEW,CHANGED]}')"});
    }
    return commands;
}

Commands commandsToChangeVolume(const audit::Resource& resource, const Values& to) {
    return {fmt::format(
        "{} --volume-id {} --volume-type {} --iops {}{}", callOf("ec2 modify-volume", resource),
        shellQuoted(resource.id), to.text("deployment"), wholeIn(to, "iops", 1.0),
        to.has("throughput") ? fmt::format(" --throughput {}", wholeIn(to, "throughput", units::MiBps))
                             : "")};
}

Commands commandsToDeleteVolume(const audit::Resource& resource) {
    const std::string volume = "--volume-id " + shellQuoted(resource.id);
    return {fmt::format("snapshot=$({} {} --query SnapshotId --output text)",
                        callOf("ec2 create-snapshot", resource), volume),
            fmt::format(R"({} --snapshot-ids "${{snapshot:?}}" && {} {})",
                        callOf("ec2 wait snapshot-completed", resource),
                        callOf("ec2 delete-volume", resource), volume)};
}

Commands commandsForOldVersions(const std::string& bucket, Duration age, bool archivesFirst) {
    constexpr int keptDays = 365;
    Commands commands;
    if (archivesFirst) {
        const nlohmann::json move{{"NoncurrentDays", std::lround(age / units::day)},
                                  {"StorageClass", "DEEP_ARCHIVE"}};
        commands = {
            "# This keeps the old versions, in the cheapest class. It leaves the bucket's other rules as "
            "they are.",
            commandToAddRule(bucket, wholeBucketRule("archive-old-versions", "NoncurrentVersionTransitions",
                                                     nlohmann::json::array({move})))};
    }
    commands.insert(
        commands.end(),
        {"# The next command deletes for good every version that has been old for a year. Uncomment it once "
         "you are sure.",
         "#" + commandToAddRule(bucket, wholeBucketRule("expire-old-versions", "NoncurrentVersionExpiration",
                                                        {{"NoncurrentDays", keptDays}}))});
    return commands;
}

Commands commandsToAbortUploads(const std::string& bucket, Duration age) {
    return {
        "# This leaves the bucket's other rules as they are. No finished object is touched.",
        commandToAddRule(bucket, wholeBucketRule("abort-unfinished-uploads", "AbortIncompleteMultipartUpload",
                                                 {{"DaysAfterInitiation", std::lround(age / units::day)}}))};
}

Commands commandsToAddEndpoint(const std::string& region, const std::string& network,
                               const std::vector<std::string>& routeTables, const std::string& endpoint) {
    std::vector<std::string> quoted;
    std::ranges::transform(routeTables, std::back_inserter(quoted), shellQuoted);
    return {"# Open connections to S3 are dropped once. A bucket policy that allows only the gateway's "
            "address must allow the endpoint too.",
            endpoint.empty()
                ? fmt::format("aws ec2 create-vpc-endpoint --region {} --vpc-id {} --vpc-endpoint-type "
                              "Gateway --service-name {} --route-table-ids {}",
                              shellQuoted(region), shellQuoted(network),
                              shellQuoted("com.amazonaws." + region + ".s3"), fmt::join(quoted, " "))
                : fmt::format(
                      "aws ec2 modify-vpc-endpoint --region {} --vpc-endpoint-id {} --add-route-table-ids {}",
                      shellQuoted(region), shellQuoted(endpoint), fmt::join(quoted, " "))};
}

} // namespace stoker::aws
