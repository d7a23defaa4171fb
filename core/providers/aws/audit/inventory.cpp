#include "core/providers/aws/audit/inventory.h"

#include "core/base/format.h"
#include "core/providers/aws/terms.h"
#include "core/storage/registry.h"
#include "core/storage/service.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::aws {
namespace {

using State = audit::Resource::State;

std::string nameTagOf(const JsonNode& node) {
    for (const JsonNode& tag : node["Tags"]) {
        if (tag["Key"].text == "Name") {
            return textOf(tag["Value"]);
        }
    }
    return textOf(node["Name"]);
}

void reportUnknownFields(const JsonNode& block, std::string_view known, const Reading& reading) {
    const std::vector<std::string_view> names = splitAt(known, " ");
    for (const JsonNode& field : block) {
        if (std::ranges::none_of(names,
                                 [&](std::string_view name) { return equalIgnoringCase(name, field.key); })) {
            reading.file().note(
                fmt::format("The field {} is new to Stoker, and was left out.", inQuotes(field.key)));
        }
    }
}

void reportUnknownValue(audit::Resource& resource, const JsonNode& field, const Reading& reading) {
    reading.file().note(fmt::format("{} has the {} {}, which is new to Stoker.", resource.id,
                                    printable(field.key), inQuotes(field.text)));
}

/// Takes a resource's settings from its description, by the keys of a layout.
class SettingsReader {
public:
    SettingsReader(audit::Resource& resource, const Reading& reading)
        : resource_(&resource), reading_(&reading) {}

    /// Where it decides the price, an unknown value leaves the resource without one.
    void choice(std::string_view key, const JsonNode& field, bool decidesPrice = true) const {
        const Input* input = findInput(findService(resource_->service)->inputs(), key);
        if (input == nullptr || field.text.empty()) {
            return;
        }
        const auto known = std::ranges::find_if(
            input->choices, [&](const Choice& each) { return equalIgnoringCase(each.value, field.text); });
        if (known != input->choices.end()) {
            resource_->settings.set(key, std::string(known->value));
        } else {
            reportUnknownValue(*resource_, field, *reading_);
            resource_->isUnderstood = resource_->isUnderstood && !decidesPrice;
        }
    }

    /// Zero is how some answers say that a setting does not apply.
    template <typename Unit>
    void amount(std::string_view key, const JsonNode& field, Unit unit) const {
        constexpr double largest = 1e9;
        if (const auto number = amountOf(field); number > 0.0 && number < largest) {
            resource_->settings.set(key, unit * *number);
        }
    }

    void provisioned(std::string_view key, const JsonNode& configuration) const {
        if (equalIgnoringCase(configuration["Mode"].text, "USER_PROVISIONED")) {
            amount(key, configuration["Iops"], 1.0);
        }
    }

    void readCache(const JsonNode& configuration) const {
        amount("read_cache", configuration["SizeGiB"], units::GiB);
        if (equalIgnoringCase(configuration["SizingMode"].text, "NO_CACHE")) {
            resource_->settings.set("read_cache", Bytes{});
        }
    }

    void require(std::string_view key) const {
        if (resource_->isUnderstood && !resource_->settings.has(key)) {
            resource_->isUnderstood = false;
            reading_->file().note(fmt::format("The {} of {} is not given.", key, resource_->id));
        }
    }

private:
    audit::Resource* resource_;
    const Reading* reading_;
};

constexpr std::string_view fieldsOfAllFsx =
    "AutomaticBackupRetentionDays CopyTagsToBackups DailyAutomaticBackupStartTime DeploymentType "
    "WeeklyMaintenanceStartTime "
    "ThroughputCapacity DiskIopsConfiguration PreferredSubnetId RouteTableIds EndpointIpAddressRange "
    "EndpointIpv6AddressRange "
    "DataRepositoryConfiguration PerUnitStorageThroughput MountName DriveCacheType DataCompressionType "
    "LogConfiguration "
    "RootSquashConfiguration MetadataConfiguration EfaEnabled DataReadCacheConfiguration Endpoints "
    "FsxAdminPassword HAPairs "
    "ThroughputCapacityPerHAPair CopyTagsToVolumes RootVolumeId RootVolumeConfiguration EndpointIpAddress "
    "EndpointIpv6Address ReadCacheConfiguration "
    "ActiveDirectoryId SelfManagedActiveDirectoryConfiguration RemoteAdministrationEndpoint "
    "PreferredFileServerIp PreferredFileServerIpv6 "
    "MaintenanceOperationsInProgress Aliases AuditLogConfiguration FsrmConfiguration OwnerId CreationTime "
    "FileSystemId FileSystemType "
    "Lifecycle FailureDetails StorageCapacity StorageType VpcId SubnetIds NetworkInterfaceIds DNSName "
    "KmsKeyId ResourceARN Tags "
    "WindowsConfiguration LustreConfiguration AdministrativeActions OntapConfiguration FileSystemTypeVersion "
    "OpenZFSConfiguration NetworkType";

void readLustreSettings(const JsonNode& block, audit::Resource& resource, const SettingsReader& settings) {
    settings.amount("throughput_per_tib", block["PerUnitStorageThroughput"], 1.0);
    settings.choice("compression", block["DataCompressionType"], false);
    if (resource.settings.text("storage_type") == "HDD") {
        settings.choice("drive_cache", block["DriveCacheType"]);
    }
    settings.provisioned("metadata_iops", block["MetadataConfiguration"]);
    settings.readCache(block["DataReadCacheConfiguration"]);
    if (block["EfaEnabled"].isTrue()) {
        resource.settings.set("efa", true);
    }
    if (resource.settings.text("deployment").starts_with("SCRATCH")) {
        resource.settings.erase("throughput_per_tib");
    } else {
        settings.require(resource.settings.text("storage_type") == "INTELLIGENT_TIERING"
                             ? "throughput"
                             : "throughput_per_tib");
    }
    if (!block["DataRepositoryConfiguration.ImportPath"].isEmpty()) {
        resource.isLinked = true;
    }
}

void readServerSettings(const JsonNode& block, audit::Resource& resource, const SettingsReader& settings) {
    settings.provisioned("iops", block["DiskIopsConfiguration"]);
    settings.readCache(block["ReadCacheConfiguration"]);
    if (resource.service == "fsx_ontap") {
        const double pairs = std::clamp(amountOf(block["HAPairs"]).value_or(1), 1.0, 1e3);
        resource.settings.set("ha_pairs", pairs);
        settings.amount("throughput", block["ThroughputCapacityPerHAPair"], units::MBps * pairs);
    }
    settings.require("throughput");
}

State stateOf(audit::Resource& resource, const JsonNode& field, const Reading& reading) {
    if (isAnyOf(field.text, {"creating", "deleting", "deleted", "failed", "error", "pending", "shutting-down",
                             "terminated"})) {
        return State::Changing;
    }
    if (isAnyOf(field.text, {"stopped", "stopping"})) {
        return State::Stopped;
    }
    if (!isAnyOf(field.text, {"", "available", "updating", "misconfigured", "misconfigured_unavailable",
                              "running", "in-use"})) {
        reportUnknownValue(resource, field, reading);
    }
    return State::InUse;
}

std::vector<std::string> textsOf(const JsonNode& list) {
    std::vector<std::string> texts;
    std::ranges::transform(list, std::back_inserter(texts), textOf);
    return texts;
}

template <audit::Resource (*Describe)(const JsonNode&, const Reading&)>
void addDescribed(const JsonNode& node, const Reading& reading) {
    const bool isGone =
        isAnyOf(node["State"].text, {"deleted"}) || isAnyOf(node["State.Name"].text, {"terminated"});
    if (audit::Resource resource = Describe(node, reading); !isGone && !resource.id.empty()) {
        reading.add(std::move(resource), true);
    }
}

void addReservation(const JsonNode& node, const Reading& reading) {
    for (const JsonNode& instance : node["Instances"]) {
        addDescribed<instanceOf>(instance, reading);
    }
}

void addRouteTable(const JsonNode& node, const Reading& reading) {
    Route table{.network = textOf(node["VpcId"]), .sources = {reading.source()}};
    for (const JsonNode& association : node["Associations"]) {
        table.isMain = table.isMain || association["Main"].isTrue();
        table.subnets.push_back(textOf(association["SubnetId"]));
    }
    for (const JsonNode& route : node["Routes"]) {
        const bool isActive = isAnyOf(route["State"].text, {"active", ""});
        if (isActive && route["DestinationCidrBlock"].text == "0.0.0.0/0") {
            table.natGateway = textOf(route["NatGatewayId"]);
        } else if (isActive && route["GatewayId"].text.starts_with("vpce-")) {
            table.endpoints.push_back(textOf(route["GatewayId"]));
        }
    }
    reading.account.routeTables.emplace(textOf(node["RouteTableId"]), std::move(table));
}

void addEndpoint(const JsonNode& node, const Reading& reading) {
    const std::string& service = node["ServiceName"].text;
    reading.account.endpoints.emplace(textOf(node["VpcEndpointId"]),
                                      Endpoint{service.ends_with(".s3") &&
                                                   isAnyOf(node["VpcEndpointType"].text, {"Gateway", ""}) &&
                                                   isAnyOf(node["State"].text, {"available", "pending", ""}),
                                               textOf(node["VpcId"]), textsOf(node["RouteTableIds"])});
}

void addSubnet(const JsonNode& node, const Reading& reading) {
    const std::string zone = textOf(node["AvailabilityZone"]) + textOf(node["AvailabilityZoneName"]);
    reading.account.subnets.emplace(textOf(node["SubnetId"]), Place{zone, textOf(node["VpcId"])});
}

void addMountTarget(const JsonNode& node, const Reading& reading) {
    addSubnet(node, reading);
    reading.account.mountSubnets[textOf(node["FileSystemId"])].push_back(textOf(node["SubnetId"]));
}

void addLink(const JsonNode& node, const Reading& reading) {
    if (!isAnyOf(node["Lifecycle"].text, {"deleting", "failed"})) {
        reading.account.links.emplace(textOf(node["FileSystemId"]), textOf(node["DataRepositoryPath"]));
    }
}

/// Quotas nest and sizes are thin, so a volume adds nothing to its file system's figures.
void noteVolume(const JsonNode& node, const Reading& reading) {
    const std::string& tiering = node["OntapConfiguration.TieringPolicy.Name"].text;
    if (!isAnyOf(tiering, {"", "NONE"})) {
        reading.file().note(
            fmt::format("{} tiers data to a capacity pool, whose cost Stoker's price leaves out.",
                        textOf(node["FileSystemId"])));
    }
}

struct ListFormat {
    std::string_view format;
    std::string_view list;
    std::string_view
        telltale; ///< A field that its elements have, and those of other lists of that name lack.
    void (*add)(const JsonNode&, const Reading&);
};

constexpr auto listFormats = std::to_array<ListFormat>({
    {"fsx_file_systems", "FileSystems", "FileSystemType", addDescribed<fsxSystemOf>},
    {"efs_file_systems", "FileSystems", "SizeInBytes", addDescribed<efsSystemOf>},
    {"fsx_volumes", "Volumes", "FileSystemId", noteVolume},
    {"ec2_volumes", "Volumes", "Size", addDescribed<volumeOf>},
    {"ec2_instances", "Reservations", "Instances", addReservation},
    {"ec2_nat_gateways", "NatGateways", "NatGatewayId", addDescribed<natGatewayOf>},
    {"ec2_vpc_endpoints", "VpcEndpoints", "VpcEndpointId", addEndpoint},
    {"ec2_route_tables", "RouteTables", "RouteTableId", addRouteTable},
    {"efs_mount_targets", "MountTargets", "MountTargetId", addMountTarget},
    {"ec2_subnets", "Subnets", "AvailabilityZone", addSubnet},
    {"fsx_links", "Associations", "FileSystemId", addLink},
    {"efs_lifecycle", "LifecyclePolicies", "", [](const JsonNode& /*rule*/, const Reading& /*reading*/) {}},
    {"file_caches", "FileCaches", "FileCacheId", addDescribed<fsxSystemOf>},
});

} // namespace

audit::Resource fsxSystemOf(const JsonNode& node, const Reading& reading) {
    static const std::map<std::string, std::pair<std::string_view, std::string_view>> types{
        {"lustre", {"fsx_lustre", "LustreConfiguration"}},
        {"ontap", {"fsx_ontap", "OntapConfiguration"}},
        {"openzfs", {"fsx_openzfs", "OpenZFSConfiguration"}},
        {"windows", {"fsx_windows", "WindowsConfiguration"}}};
    audit::Resource resource{.id = textOf(node["FileSystemId"]) + textOf(node["FileCacheId"]),
                             .name = nameTagOf(node),
                             .service = "fsx",
                             .region = regionIn(node["ResourceARN"].text + ' ' + node["DNSName"].text),
                             .network = textOf(node["VpcId"]),
                             .subnets = textsOf(node["SubnetIds"])};
    resource.state = stateOf(resource, node["Lifecycle"], reading);
    const SettingsReader settings(resource, reading);
    settings.amount("capacity", node["StorageCapacity"], units::GiB);
    resource.capacity = resource.settings.get<Bytes>("capacity");
    const auto type = types.find(lowered(node["FileSystemType"].text));
    if (node["FileCacheId"].isPresent) {
        resource.service = "file_cache";
        resource.isLinked = true;
        settings.choice("deployment", node["LustreConfiguration"]["DeploymentType"]);
        settings.require("capacity");
        return resource;
    }
    if (type == types.end()) {
        reportUnknownValue(resource, node["FileSystemType"], reading);
        resource.isUnderstood = false;
        return resource;
    }
    resource.service = type->second.first;
    const JsonNode& block = node[type->second.second];
    reportUnknownFields(node, fieldsOfAllFsx, reading);
    reportUnknownFields(block, fieldsOfAllFsx, reading);
    settings.choice("deployment", block["DeploymentType"]);
    settings.choice("storage_type", node["StorageType"]);
    settings.amount("throughput", block["ThroughputCapacity"], units::MBps);
    settings.require("deployment");
    (resource.service == "fsx_lustre" ? readLustreSettings : readServerSettings)(block, resource, settings);
    if (resource.settings.text("storage_type") == "INTELLIGENT_TIERING") {
        resource.settings.erase("capacity");
        resource.capacity.reset();
    } else {
        settings.require("capacity");
    }
    return resource;
}

audit::Resource efsSystemOf(const JsonNode& node, const Reading& reading) {
    audit::Resource resource{
        .id = textOf(node["FileSystemId"]),
        .name = nameTagOf(node),
        .service = "efs",
        .region = regionIn(node["FileSystemArn"].text + ' ' + node["AvailabilityZoneName"].text),
        .zone = textOf(node["AvailabilityZoneName"])};
    reportUnknownFields(node,
                        "OwnerId CreationToken FileSystemId FileSystemArn CreationTime LifeCycleState Name "
                        "NumberOfMountTargets SizeInBytes "
                        "PerformanceMode Encrypted KmsKeyId ThroughputMode ProvisionedThroughputInMibps "
                        "AvailabilityZoneName AvailabilityZoneId Tags FileSystemProtection",
                        reading);
    resource.state = stateOf(resource, node["LifeCycleState"], reading);
    if (isAnyOf(node["FileSystemProtection.ReplicationOverwriteProtection"].text, {"REPLICATING"})) {
        resource.state = State::Replica;
    } else if (resource.state == State::InUse && amountOf(node["NumberOfMountTargets"]) == 0.0) {
        resource.state = State::Unattached;
    }
    resource.settings = {{"deployment", std::string(resource.zone.empty() ? "REGIONAL" : "ONE_ZONE")},
                         {"throughput_mode", std::string("bursting")}};
    const SettingsReader settings(resource, reading);
    settings.choice("throughput_mode", node["ThroughputMode"]);
    if (!isAnyOf(node["PerformanceMode"].text, {"generalPurpose"})) {
        settings.choice("performance_mode", node["PerformanceMode"], false);
    }
    if (resource.settings.text("throughput_mode") == "provisioned") {
        settings.amount("throughput", node["ProvisionedThroughputInMibps"], units::MiBps);
        settings.require("throughput");
    }
    if (const auto bytes = amountOf(node["SizeInBytes.Value"])) {
        resource.used = units::byte * *bytes;
    }
    for (const auto& [field, storageClass] :
         {std::pair("ValueInIA", &infrequentAccess), std::pair("ValueInArchive", &efsArchive)}) {
        if (const auto bytes = amountOf(node["SizeInBytes"][field]); bytes > 0.0) {
            resource.inColderClasses.emplace_back(storageClass, units::byte * *bytes);
        }
    }
    return resource;
}

audit::Resource volumeOf(const JsonNode& node, const Reading& reading) {
    audit::Resource resource{.id = textOf(node["VolumeId"]),
                             .name = nameTagOf(node),
                             .service = "ebs",
                             .sort = audit::Resource::Sort::Volume,
                             .region = regionIn(node["AvailabilityZone"].text),
                             .zone = textOf(node["AvailabilityZone"])};
    resource.state = isAnyOf(node["State"].text, {"available"}) ? State::Unattached
                                                                : stateOf(resource, node["State"], reading);
    const std::string type = lowered(textOf(node["VolumeType"]));
    if (isAnyOf(type, {"gp2", "gp3", "io1", "io2", "st1", "sc1", "standard"})) {
        resource.settings.set("deployment", type);
    } else if (!type.empty()) {
        reportUnknownValue(resource, node["VolumeType"], reading);
        resource.isUnderstood = false;
    }
    const SettingsReader settings(resource, reading);
    settings.amount("capacity", node["Size"], units::GiB);
    settings.amount("iops", node["Iops"], 1.0);
    settings.amount("throughput", node["Throughput"], units::MiBps);
    settings.require("capacity");
    settings.require(type.starts_with("io") ? "iops" : "deployment");
    resource.capacity = resource.settings.get<Bytes>("capacity");
    if (node["MultiAttachEnabled"].isTrue()) {
        reading.account.sharedVolumes.insert(resource.id);
    }
    return resource;
}

audit::Resource instanceOf(const JsonNode& node, const Reading& reading) {
    const std::string zone = textOf(node["Placement.AvailabilityZone"]);
    audit::Resource resource{.id = textOf(node["InstanceId"]),
                             .name = nameTagOf(node),
                             .service = "ec2",
                             .sort = audit::Resource::Sort::Instance,
                             .region = regionIn(zone),
                             .zone = zone,
                             .network = textOf(node["VpcId"]),
                             .subnets = {textOf(node["SubnetId"])},
                             .instanceType = textOf(node["InstanceType"])};
    resource.state = stateOf(resource, node["State.Name"], reading);
    resource.purchase = replaced(lowered(textOf(node["InstanceLifecycle"])), {"-"}, "_");
    if (!zone.empty() && !resource.subnets.front().empty()) {
        reading.account.subnets.emplace(resource.subnets.front(), Place{zone, resource.network});
    }
    return resource;
}

audit::Resource natGatewayOf(const JsonNode& node, const Reading& reading) {
    audit::Resource resource{.id = textOf(node["NatGatewayId"]),
                             .name = nameTagOf(node),
                             .service = std::string(natService),
                             .sort = audit::Resource::Sort::Gateway,
                             .network = textOf(node["VpcId"]),
                             .subnets = {textOf(node["SubnetId"])}};
    resource.state = stateOf(resource, node["State"], reading);
    return resource;
}

bool readInventory(const JsonNode& document, const Reading& reading) {
    for (const ListFormat& format : listFormats) {
        // With --query, the list comes without its name.
        const JsonNode& list = document.isArray ? document : document[format.list];
        const bool isOfIt = list.children.empty() ? !document.isArray
                                                  : list[format.telltale].isPresent &&
                                                        !(document.isArray && format.telltale.empty());
        if (!list.isPresent || !isOfIt) {
            continue;
        }
        const bool isShared = format.list == "FileSystems" || format.list == "Volumes";
        reading.file().format = list.children.empty() && isShared ? "empty_list" : format.format;
        if (format.list == "Associations") {
            reading.account.linkSources.insert(reading.source());
        }
        for (const JsonNode& element : list) {
            format.add(element, reading);
        }
        return true;
    }
    return false;
}

} // namespace stoker::aws
