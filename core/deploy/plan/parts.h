#pragma once

#include "core/deploy/plan/plan.h"

#include <initializer_list>

// The parts of `planDeployment`, in the order in which it runs them.
namespace stoker {

void planRoute(DeployPlan& plan);

// One of these sets the sizes, the mount, the ports and the alarms.
void planBucket(DeployPlan& plan);
void planS3Files(DeployPlan& plan);
void planEfs(DeployPlan& plan);
void planLustre(DeployPlan& plan);
void planFileCache(DeployPlan& plan);
void planFsxOntap(DeployPlan& plan);
void planOpenZfs(DeployPlan& plan);
void planWindows(DeployPlan& plan);
void planEbs(DeployPlan& plan);
void planOntap(DeployPlan& plan);
void planCustom(DeployPlan& plan);

void planMount(DeployPlan& plan);
void planPermissions(DeployPlan& plan);

// What the services share.

struct Ports {
    std::string_view protocol; ///< "tcp", "udp", or "-1" for all.
    int from = 0;
    int to = 0;
};
/// Lets the nodes reach the storage. With `bothWays` its servers also reach the nodes and each other.
void openPorts(DeployPlan& plan, std::initializer_list<Ports> ports, bool bothWays = false);

/// Marks the storage as one that the templates create, and that yields these inputs.
void createStorage(DeployPlan& plan, std::initializer_list<std::string_view> yields);
/// Type, capacity, throughput, IOPS, subnets and backups, as all FSx services spell them.
void planFsx(DeployPlan& plan);
std::string fsxHost(const DeployPlan& plan, std::string_view id = "${FILE_SYSTEM_ID}");
/// With nconnect and requests of `transfer` if the client is tuned.
Mount nfsMount(const DeployPlan& plan, std::string source, std::string_view version, Bytes transfer);

} // namespace stoker
