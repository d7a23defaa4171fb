#include "core/deploy/targets/targets.h"

namespace stoker {
namespace {

/// Empty where SharedStorage would not give the modelled mount.
std::string_view sharedStorageType(const DeployPlan& plan) {
    static const std::map<std::string_view, std::string_view> types{{"efs", "Efs"},
                                                                    {"fsx_lustre", "FsxLustre"},
                                                                    {"file_cache", "FileCache"},
                                                                    {"fsx_ontap", "FsxOntap"},
                                                                    {"fsx_openzfs", "FsxOpenZfs"}};
    const auto found = types.find(plan.service);
    return found == types.end() ? "" : found->second;
}

} // namespace

void writeParallelCluster(const DeployPlan& plan, Bundle& bundle) {
    if (plan.onSageMaker() || !plan.job.cluster.instance.onAws) {
        bundle.addGap(Stage::Mount,
                      "ParallelCluster runs only EC2 nodes. For this layout on those, enter EC2 nodes and "
                      "a client that they have.");
        return;
    }
    const std::string_view type = sharedStorageType(plan);
    if (type.empty()) {
        bundle.addGap(Stage::Mount,
                      "ParallelCluster has no SharedStorage type that gives this layout. Run node/setup.sh "
                      "as the queue's OnNodeConfigured action, and give the queue the nodes' IAM policy.");
        return;
    }
    Blanks blanks = plan.blanks;
    blanks.set("shared_type", type).flag("own_options", plan.mount->type == "nfs" && plan.service != "efs");
    bundle.add(Stage::Mount, "parallelcluster/storage.yaml",
               "For ParallelCluster: merge this into the cluster's configuration. It attaches the storage by "
               "id, so that "
               "it has every modelled setting and outlives the cluster.",
               blanks);
}

} // namespace stoker
