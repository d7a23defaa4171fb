#pragma once

#include "core/deploy/bundle.h"

// Each is defined in a file of its own and listed in deployment.cpp.
namespace stoker {

void writeTerraform(const Plan& plan, Bundle& bundle);
void writeCloudFormation(const Plan& plan, Bundle& bundle);
void writeAwsCli(const Plan& plan, Bundle& bundle);
void writeOntap(const Plan& plan, Bundle& bundle);
void writeNodeSetup(const Plan& plan, Bundle& bundle);
void writeMount(const Plan& plan, Bundle& bundle);
void writeKubernetes(const Plan& plan, Bundle& bundle);
void writeParallelCluster(const Plan& plan, Bundle& bundle);
void writeSageMaker(const Plan& plan, Bundle& bundle);
void writeDataMovement(const Plan& plan, Bundle& bundle);
void writePyTorch(const Plan& plan, Bundle& bundle);
void writeFio(const Plan& plan, Bundle& bundle);
void writeDlio(const Plan& plan, Bundle& bundle);
void writeFill(const Plan& plan, Bundle& bundle);
void writeReadme(const Plan& plan, Bundle& bundle);

} // namespace stoker
