#include "core/deploy/targets/targets.h"

namespace stoker {

void writeNodeSetup(const DeployPlan& plan, Bundle& bundle) {
    // A file system still needs it, for the instances that load the data.
    if (plan.onSageMaker() && !plan.mount) {
        bundle.addGap(
            Stage::Mount,
            "SageMaker sets up its own nodes. Give the job the channel in sagemaker/channels.json.");
        return;
    }
    const Instance& node = plan.job.cluster.instance;
    Blanks blanks = plan.blanks;
    for (const DeployInput* input :
         inputsIn(bundle.resolved(plan.mount ? *blanks.text("mount_command") : ""))) {
        blanks.add("remembered").set("variable", variableName(input->key));
    }
    const bool lustre = plan.mount && plan.mount->type == "lustre";
    // The thresholds and values of AWS's tuning advice for Lustre clients.
    blanks.flag("lustre_tuning", lustre && plan.layout.tuned)
        .flag("much_memory", node.memory > 64 * units::GiB)
        .flag("many_cpus", node.vcpus > 64)
        .count("lock_cache", 100.0 * node.vcpus)
        .flag("formats", plan.service == "ebs" || (blanks.holds("nvme") && node.onAws))
        .flag("downloads",
              blanks.holds("efa_client") || lustre ||
                  (plan.mount && (plan.mount->type == "mount-s3" || plan.client() == Client::EfsUtils)));
    bundle.add(Stage::Mount, "node/setup.sh",
               "Run as root on every node, Amazon Linux 2023 or Ubuntu: it installs the client, prepares "
               "local drives, "
               "mounts, tunes, and repeats this at each boot. It is safe to run again. With --staging it "
               "only installs "
               "and mounts, for an instance that loads data.",
               blanks);
}

} // namespace stoker
