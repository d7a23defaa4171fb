#pragma once

#include "core/deploy/bundle.h"

// Each is defined in a file of its own and listed in deployment.cpp.
namespace stoker {

void writeTerraform(const DeployPlan& plan, Bundle& bundle);
void writeCloudFormation(const DeployPlan& plan, Bundle& bundle);
void writeAwsCli(const DeployPlan& plan, Bundle& bundle);
void writeOntap(const DeployPlan& plan, Bundle& bundle);
void writeNodeSetup(const DeployPlan& plan, Bundle& bundle);
void writeMount(const DeployPlan& plan, Bundle& bundle);
void writeKubernetes(const DeployPlan& plan, Bundle& bundle);
void writeParallelCluster(const DeployPlan& plan, Bundle& bundle);
void writeSageMaker(const DeployPlan& plan, Bundle& bundle);
void writeDataMovement(const DeployPlan& plan, Bundle& bundle);
void writePyTorch(const DeployPlan& plan, Bundle& bundle);
void writeFio(const DeployPlan& plan, Bundle& bundle);
void writeDlio(const DeployPlan& plan, Bundle& bundle);
void writeFill(const DeployPlan& plan, Bundle& bundle);
void writeReadme(const DeployPlan& plan, Bundle& bundle);

} // namespace stoker
