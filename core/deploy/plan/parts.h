#pragma once

#include "core/deploy/plan/plan.h"

#include <initializer_list>

// The parts of `makePlan`, in the order in which it runs them.
namespace stoker {

void planRoute(Plan& plan);

// One of these sets the sizes, the mount, the ports and the alarms.
void planBucket(Plan& plan);
void planS3Files(Plan& plan);
void planEfs(Plan& plan);
void planLustre(Plan& plan);
void planFileCache(Plan& plan);
void planFsxOntap(Plan& plan);
void planOpenZfs(Plan& plan);
void planWindows(Plan& plan);
void planEbs(Plan& plan);
void planOntap(Plan& plan);
void planCustom(Plan& plan);

void planMount(Plan& plan);
void planPermissions(Plan& plan);

// What the services share.

struct Ports {
    std::string_view protocol; ///< "tcp", "udp", or "-1" for all.
    int from = 0;
    int to = 0;
};
/// Lets the nodes reach the storage. With `bothWays` its servers also reach the nodes and each other.
void openPorts(Plan& plan, std::initializer_list<Ports> ports, bool bothWays = false);

/// Marks the storage as one that the templates create, and that yields these site inputs.
void createStorage(Plan& plan, std::initializer_list<std::string_view> yields);
/// Type, capacity, throughput, IOPS, subnets and backups, as all FSx services spell them.
void planFsx(Plan& plan);
std::string fsxHost(const Plan& plan, std::string_view id = "${FILE_SYSTEM_ID}");
/// With nconnect and requests of `transfer` if the client is tuned.
Mount nfsMount(const Plan& plan, std::string source, std::string_view version, Bytes transfer);

} // namespace stoker
