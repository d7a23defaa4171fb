#include "core/deploy/entries.h"

#include "core/base/suggest.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <regex>

namespace stoker {
namespace {

bool matches(std::string_view text, const std::string& pattern) {
    return std::regex_match(text.begin(), text.end(), std::regex(pattern));
}

bool isResourceId(std::string_view text, const std::string& kind) {
    return matches(text, kind + "-[0-9a-f]{8,40}");
}

bool isBucketName(std::string_view text) {
    return matches(text, "[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]") && text.find("..") == std::string_view::npos;
}

/// Letters of any script pass. The lead bytes of Unicode's own controls, spaces and line breaks do not.
bool isPlainPath(std::string_view text) {
    const auto plain = [](char each) {
        const auto byte = static_cast<unsigned char>(each);
        const bool letter = (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
        return letter || (each >= '0' && each <= '9') ||
               std::string_view("/._=+-").find(each) != std::string_view::npos ||
               (byte >= 0x80 && byte != 0xC2 && byte != 0xE2 && byte != 0xEF);
    };
    const std::string closed = fmt::format("/{}/", text);
    return std::ranges::all_of(text, plain) && validUtf8Length(text) == text.size() &&
           text.find("//") == std::string_view::npos && closed.find("/../") == std::string::npos &&
           closed.find("/./") == std::string::npos;
}

bool isAbsolutePath(std::string_view text) {
    return text.starts_with('/') && isPlainPath(text);
}

/// Mounting over a folder of the operating system would hide it.
bool isMountPoint(std::string_view text) {
    return isAbsolutePath(text) &&
           !matches(
               text,
               "/(home|mnt|opt|root|run|tmp|var)?/?|/(bin|boot|dev|etc|lib|lib64|proc|sbin|sys|usr)(/.*)?");
}

constexpr std::string_view folderShape =
    "a full path outside the system's folders, of letters, digits and . _ = + -";
constexpr std::string_view bucketShape =
    "a bucket's name alone: 3 to 63 lower-case letters, digits, dots and hyphens";
using Text = std::string_view;

constexpr auto declaredDeployInputs = std::to_array<DeployInput>({
    {"name", "Resource name", "3 to 24 lower-case letters, digits and single hyphens, starting with a letter",
     [](Text text) { return text.size() >= 3 && text.size() <= 24 && matches(text, "[a-z](-?[a-z0-9])+"); }},
    {"mount_point", "Mount point", folderShape, isMountPoint},
    {"nvme_dir", "NVMe folder", folderShape, isMountPoint},
    {"bucket", "Data bucket", bucketShape, isBucketName, "aws s3 ls"},
    {"prefix", "Data prefix", "a relative path of letters, digits and . _ = + -",
     [](Text text) { return !text.starts_with('/') && isPlainPath(text); }},
    {"source_dir", "Data folder", "a full path of letters, digits and . _ = + -", isAbsolutePath,
     "findmnt --real  # where the data's present home is mounted"},
    {"source_nfs", "Data export", "an IP address and a path, as in 10.0.0.5/export",
     [](Text text) { return matches(text, R"((\d{1,3}\.){3}\d{1,3}/.+)") && isPlainPath(text); },
     "findmnt --types nfs,nfs4  # write it as IP address/path"},
    {"vpc_id", "VPC", "an id that starts with vpc-", [](Text text) { return isResourceId(text, "vpc"); },
     "aws ec2 describe-vpcs --query Vpcs[].[VpcId,CidrBlock] --output text"},
    {"subnet_id", "Subnet", "an id that starts with subnet-",
     [](Text text) { return isResourceId(text, "subnet"); },
     "aws ec2 describe-subnets --query Subnets[].[SubnetId,AvailabilityZone,VpcId] --output text"},
    {"second_subnet_id", "Subnet in a second zone", "an id that starts with subnet-",
     [](Text text) { return isResourceId(text, "subnet"); },
     "aws ec2 describe-subnets --query Subnets[].[SubnetId,AvailabilityZone,VpcId] --output text"},
    {"route_table_ids", "Route tables", "ids that start with rtb-, with commas between them",
     [](Text text) { return matches(text, "rtb-[0-9a-f]{8,40}(,rtb-[0-9a-f]{8,40})*"); },
     "aws ec2 describe-route-tables --query RouteTables[].[RouteTableId,VpcId,Associations[0].SubnetId] "
     "--output text"},
    {"zone", "Zone", "a zone's name, such as us-east-1a",
     [](Text text) { return matches(text, "[a-z]{2}(-[a-z]+)+-[0-9][a-z0-9-]*[a-z]"); },
     "aws ec2 describe-subnets --query Subnets[].[SubnetId,AvailabilityZone] --output text"},
    {"zone_id", "Zone id", "a zone's id, such as use1-az4",
     [](Text text) { return matches(text, "[a-z]{3,5}[0-9]-az[0-9]"); },
     "aws ec2 describe-subnets --query Subnets[].[SubnetId,AvailabilityZoneId] --output text"},
    {"directory_id", "Active Directory", "an id that starts with d-",
     [](Text text) { return matches(text, "d-[0-9a-f]{10}"); },
     "aws ds describe-directories --query DirectoryDescriptions[].[DirectoryId,Name] --output text"},
    {"alarm_topic_arn", "Alarm topic", "the ARN of an SNS topic",
     [](Text text) { return matches(text, "arn:aws[a-z-]*:sns:[a-z0-9-]+:[0-9]{12}:[A-Za-z0-9_-]+"); }},
    {"work_bucket", "Work bucket", bucketShape, isBucketName, "aws s3 ls"},
    {"store_bucket", "Bucket that is read", bucketShape, isBucketName,
     "aws s3api list-directory-buckets  # or the object store's own listing"},
    {"endpoint_url", "Endpoint", "an address such as https://host:port, with no path",
     [](Text text) { return matches(text, "https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?"); },
     "aws configure get endpoint_url"},
    {"file_system_id", "File system", "an id that starts with fs-",
     [](Text text) { return isResourceId(text, "fs"); },
     "aws fsx describe-file-systems --query FileSystems[].[FileSystemId,FileSystemType] --output text"},
    {"file_cache_id", "File cache", "an id that starts with fc-",
     [](Text text) { return isResourceId(text, "fc"); },
     "aws fsx describe-file-caches --query FileCaches[].FileCacheId --output text"},
    {"mount_name", "Mount name", "1 to 8 letters, digits, hyphens and underscores",
     [](Text text) { return matches(text, "[A-Za-z0-9_-]{1,8}"); },
     "aws fsx describe-file-systems --query FileSystems[].[FileSystemId,LustreConfiguration.MountName] "
     "--output text"},
    {"svm_id", "Storage virtual machine", "an id that starts with svm-",
     [](Text text) { return isResourceId(text, "svm"); },
     "aws fsx describe-storage-virtual-machines --query "
     "StorageVirtualMachines[].[StorageVirtualMachineId,Name] "
     "--output text"},
    {"volume_id", "Volume", "an id that starts with fsvol-",
     [](Text text) { return isResourceId(text, "fsvol"); },
     "aws fsx describe-volumes --query Volumes[].[VolumeId,Name,FileSystemId] --output text"},
    {"server", "Server", "a host name or an IPv4 address",
     [](Text text) { return matches(text, "[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?"); },
     "findmnt --real  # on a machine that mounts it already"},
    {"export_path", "Export path", "a full path of letters, digits and . _ = + -", isAbsolutePath,
     "showmount --exports SERVER"},
    {"svm_name", "SVM name", "letters, digits and . _ -",
     [](Text text) { return matches(text, R"(\w[\w.-]*)"); }, "ssh admin@CLUSTER vserver show"},
    {"node_cidr", "Nodes' addresses", "a range such as 10.0.0.0/16",
     [](Text text) { return matches(text, R"((\d{1,3}\.){3}\d{1,3}/\d{1,2})"); }, "ip route  # on a node"},
    {"node_security_group_id", "Nodes' security group", "an id that starts with sg-",
     [](Text text) { return isResourceId(text, "sg"); },
     "aws ec2 describe-security-groups --query SecurityGroups[].[GroupId,GroupName] --output text"},
    {"node_policy_arn", "Nodes' IAM policy", "the ARN of an IAM policy",
     [](Text text) { return matches(text, R"(arn:aws[a-z-]*:iam::[0-9]{12}:policy/[\w/+=.-]+)"); },
     "aws iam list-policies --scope Local --query Policies[].Arn --output text"},
});

} // namespace

std::span<const DeployInput> deployInputs() {
    return declaredDeployInputs;
}

const DeployInput* findDeployInput(std::string_view key) {
    const auto inputs = deployInputs();
    const auto found = std::ranges::find(inputs, key, &DeployInput::key);
    return found == inputs.end() ? nullptr : &*found;
}

std::string variableName(std::string_view key) {
    std::string name(key);
    for (char& each : name) {
        each = each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
    }
    return name;
}

Result<> Entries::enter(std::string_view key, std::string_view typed) {
    const DeployInput* input = findDeployInput(key);
    if (input == nullptr) {
        std::vector<std::string> keys;
        for (const DeployInput& each : deployInputs()) {
            keys.emplace_back(each.key);
        }
        return badInput(printable(key), "There is no such setting.",
                        didYouMean(key, keys, "The exported README lists those that apply."));
    }
    const std::string_view text = trimmed(typed);
    constexpr std::size_t longest = 255;
    if (text.empty()) {
        entries_.erase(std::string(key));
    } else if (text.size() <= longest && input->accepts(text)) {
        entries_[std::string(key)] =
            text.size() > 1 && text.ends_with('/') ? text.substr(0, text.size() - 1) : text;
    } else {
        return badInput(std::string(key), fmt::format("{} cannot be used.", inQuotes(text)),
                        fmt::format("It must be {}.", input->shape));
    }
    return {};
}

std::string Entries::value(std::string_view key, std::string_view fallback) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? std::string(fallback) : found->second;
}

} // namespace stoker
