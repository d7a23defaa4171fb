#include "core/deploy/targets/targets.h"

namespace stoker {

void writeSageMaker(const DeployPlan& plan, Bundle& bundle) {
    const bool bucket = plan.service == "s3" || plan.service == "s3_express";
    if (!bucket && plan.service != "efs" && plan.service != "fsx_lustre") {
        bundle.addGap(
            Stage::Mount,
            "A SageMaker training job reads only from S3, EFS and FSx for Lustre. Choose an option on one of "
            "those, or use HyperPod and run node/setup.sh from its lifecycle script.");
        return;
    }
    const bool download = plan.client() == Client::SageMakerFile || plan.layout.cache == Cache::NvmeCopy;
    const auto inFileSystem = [&](const Place& place) {
        const std::string path = place.path.substr(plan.mountPoint.size());
        if (plan.service == "fsx_lustre") {
            return "/${MOUNT_NAME}" + path;
        }
        return path.empty() ? "/" : path;
    };
    Blanks blanks = plan.blanks;
    blanks.flag("bucket", bucket)
        .set("input_mode", download || !bucket ? "File" : "FastFile")
        .set("distribution",
             download && plan.job.training.shuffle == Shuffle::PerNode ? "ShardedByS3Key" : "FullyReplicated")
        .set("file_system_type", plan.service == "efs" ? "EFS" : "FSxLustre");
    if (!bucket) {
        blanks.set("directory", inFileSystem(plan.route.stored));
    }
    if (const auto& checkpoints = plan.route.checkpoints; checkpoints && checkpoints->isBucket()) {
        blanks.flag("checkpoints_to_s3", true);
    } else if (checkpoints) {
        blanks.set("checkpoint_directory", inFileSystem(*checkpoints));
    }
    std::string purpose = "For a SageMaker training job: merge this into the request of create-training-job.";
    if (!plan.onSageMaker()) {
        purpose +=
            " SageMaker uses its own client, which the figures do not assume, and presents the data at "
            "/opt/ml/input/data/train.";
    }
    bundle.add(Stage::Mount, "sagemaker/channels.json", purpose, blanks);
}

} // namespace stoker
