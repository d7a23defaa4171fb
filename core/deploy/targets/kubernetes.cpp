#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

std::string_view driverOf(const DeployPlan& plan) {
    static const std::map<std::string_view, std::string_view> drivers{
        {"s3_files", "efs.csi.aws.com"},   {"efs", "efs.csi.aws.com"},
        {"fsx_lustre", "fsx.csi.aws.com"}, {"file_cache", "filecache.csi.aws.com"},
        {"fsx_windows", "smb.csi.k8s.io"}, {"fsx_openzfs", "fsx.openzfs.csi.aws.com"},
        {"ebs", "ebs.csi.aws.com"}};
    if (const auto found = drivers.find(plan.service); found != drivers.end()) {
        return found->second;
    }
    return plan.mount->type == "mount-s3" ? "s3.csi.aws.com" : "";
}

/// Those of the mount that the driver does not set by itself, or from an attribute.
void addMountOptions(const DeployPlan& plan, Blanks& blanks) {
    if (plan.service == "efs" && plan.client() == Client::Nfs) {
        return;
    }
    for (std::string option : plan.mount->options) {
        if (option == "ro" || option == "tls" || option.starts_with("cache=/") ||
            option.starts_with("cred=")) {
            continue;
        }
        if (const auto equals = option.find('=');
            plan.mount->type == "mount-s3" && equals != std::string::npos) {
            option[equals] = ' ';
        }
        blanks.add("options").set("option", option);
    }
    if (plan.mount->type == "mount-s3" && !plan.route.stored.path.empty()) {
        blanks.add("options").set("option", "prefix " + plan.route.stored.path);
    }
}

} // namespace

void writeKubernetes(const DeployPlan& plan, Bundle& bundle) {
    if (!plan.mount || plan.client() == Client::S3fs) {
        bundle.addGap(Stage::Mount,
                      "This client has no Kubernetes volume. Let the pods read the bucket through a service "
                      "account with the nodes' IAM policy, or choose Mountpoint as the client.");
        return;
    }
    const std::string_view driver = driverOf(plan);
    if (driver.empty() && plan.mount->type != "nfs") {
        bundle.addGap(Stage::Mount,
                      "Stoker knows no CSI driver for this system. Run node/setup.sh on each node and give "
                      "the pods its mount point as a hostPath volume.");
        return;
    }
    Blanks blanks = plan.blanks;
    const std::string& source = plan.mount->source;
    const Bytes size = plan.storage.get<Bytes>("capacity").value_or(plan.option.placement.bytes);
    blanks.set("driver", driver)
        .count("claim", std::max(1.0, std::ceil(size / units::GiB)))
        .set("access", plan.mount->type == "mount-s3" ? "ReadOnlyMany" : "ReadWriteMany");
    if (plan.mount->type == "nfs") {
        blanks.set("nfs_server", source.substr(0, source.find(':')))
            .set("nfs_path", source.substr(source.find(':') + 1));
    }
    addMountOptions(plan, blanks);
    const std::string needs =
        driver.empty() ? "It needs no driver." : fmt::format("It needs the driver {}.", driver);
    if (plan.service == "ebs") {
        bundle.add(Stage::Mount, "kubernetes/ebs.yaml",
                   "For Kubernetes, in place of the volumes of the first step: the class for a StatefulSet's "
                   "claims. " +
                       needs,
                   blanks);
        return;
    }
    bundle.add(Stage::Mount, "kubernetes/volume.yaml",
               fmt::format("For Kubernetes: a volume and its claim, for pods to mount at {}. {}",
                           plan.mountPoint, needs),
               blanks);
    if (blanks.holds("svm")) {
        bundle.add(Stage::Mount, "kubernetes/trident.yaml",
                   "The same through NetApp Trident, if the cluster has it.", blanks);
    }
}

} // namespace stoker
