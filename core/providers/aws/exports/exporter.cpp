#include "core/providers/aws/exports/exporter.h"

#include "core/deploy/mount.h"
#include "core/deploy/serving.h"
#include "core/deploy/targets/targets.h"
#include "core/providers/aws/exports/permissions.h"
#include "core/providers/aws/exports/starting_point.h"
#include "core/providers/aws/exports/targets/targets.h"
#include "core/providers/aws/provider.h"
#include "core/providers/aws/serving/serving.h"
#include "core/providers/aws/terms.h"
#include "core/providers/benchmarks/case_keys.h"
#include "core/providers/self_managed/exports.h"

#include <fmt/format.h>

namespace stoker::aws {
namespace {

std::string_view partitionOf(std::string_view region) {
    if (region.starts_with("cn-")) {
        return "aws-cn";
    }
    return region.starts_with("us-gov-") ? "aws-us-gov" : "aws";
}

void describeAccount(deploy::DeployPlan& plan) {
    const bool inCloud = plan.job.cluster.instance.inCloud();
    const std::string_view home = plan.route.home;
    plan.values.set("partition", partitionOf(plan.job.region))
        .set("bucket_package", "boto3")
        .set("bucket_requirement", "boto3>=1.35.30")
        .set("crc_module", "awscrt.checksums")
        .set("alarm_topic", plan.entries.value("alarm_topic_arn"))
        .flag("backs_up", plan.backsUp())
        .flag("hot_share", plan.part && plan.part->holdsHotShare)
        .flag("pods", runsPods(plan))
        .flag("only_pods", runsOnlyPods(plan))
        .set("pod_namespace", plan.entries.value("namespace", "default"))
        .set("kms_key", plan.entries.value("kms_key_arn"))
        .flag("s3_endpoint", inCloud && (plan.route.usesWorkBucket || home == "s3" || home == "s3_files"))
        .flag("express_endpoint", inCloud && (plan.service.id == "s3_express" || home == "s3_express"))
        .flag("connector", plan.uses(s3Connector) && !plan.values.holds("nvme_copy"))
        .flag("has_benchmark_case",
              benchmarks::hasBenchmarkCases(plan.service.id) || plan.values.holds("nvme_copy"));
}

/// What follows from the route and the service together.
void describeSafeguards(deploy::DeployPlan& plan) {
    const deploy::Route& route = plan.route;
    const bool holdsResults = route.writesToMount || route.outputCopy;
    const bool scratch = plan.values.holds("scratch");
    // A linked file system has no backups; its bucket serves as one.
    const bool backsUp =
        plan.values.holds("storage_type") && !scratch && !route.linked && (!plan.part || plan.backsUp());
    const bool finalBackup = backsUp && (route.inPlace || (holdsResults && !plan.values.holds("per_run")));
    plan.values.flag("holds_results", holdsResults)
        .flag("final_backup", finalBackup)
        .set("skips_backup", finalBackup ? "false" : "true")
        .flag("encrypts", plan.creates("work_bucket") || (plan.createsStorage() && !scratch))
        .flag("archives", plan.archivesBucket());
    if (route.inPlace && !plan.part && plan.createsStorage() && !scratch && !plan.storage.has("backup")) {
        plan.notes.emplace_back("This system is the data's home, so the templates back it up every day. "
                                "Backups cost the same whichever "
                                "option reads the data, and the total leaves them out.");
    }
    if (plan.entries.has("kms_key_arn") && plan.service.id == "fsx_lustre" && !plan.exists()) {
        plan.notes.emplace_back("A Scratch file system takes no key of yours. To link any Lustre to a bucket "
                                "under one, let FSx's "
                                "service-linked role AWSServiceRoleForFSxS3Access use the key.");
    }
}

void addGeneralNotes(deploy::DeployPlan& plan) {
    if (plan.job.network.bucketThroughNat && plan.values.holds("s3_endpoint")) {
        plan.notes.emplace_back(
            "The nodes reach S3 through a NAT gateway, which charges for every byte. The templates "
            "add a gateway endpoint, which is free. Adding it breaks open connections to S3.");
    }
    if (plan.values.holds("alarms") && (!plan.serving || plan.values.holds("has_model"))) {
        plan.notes.emplace_back(
            "CloudWatch bills the alarms and the metrics behind them, which the cost leaves out.");
    }
}

void offerOptionalInputs(deploy::DeployPlan& plan) {
    if (plan.values.holds("encrypts") || plan.route.checkpoints.value_or(deploy::Place{}).isBucket()) {
        plan.optionalInputs["kms_key_arn"] = "";
    }
    if (plan.values.holds("alarms")) {
        plan.optionalInputs["alarm_topic_arn"] = "";
    }
    if (runsPods(plan)) {
        plan.optionalInputs["namespace"] = "default";
    }
    if (runsPods(plan) && !plan.serving) {
        plan.optionalInputs["program"] = usualProgram;
    }
    if (plan.values.holds("junction")) {
        plan.optionalInputs["export_path"] = *plan.values.text("junction");
    }
}

/// Gives each query its region, and quotes it: its brackets would be a pattern to the shell.
void completeFinders(deploy::DeployPlan& plan) {
    for (const DeployInput& input : plan.provider.deployInputs) {
        std::string command = plan.finder(input.key);
        if (const auto query = command.find("--query "); query != std::string::npos) {
            const std::size_t start = command.find(' ', query) + 1;
            command.insert(command.find(' ', start), "\"").insert(start, "\"");
            plan.finders[std::string(input.key)] =
                command.insert(query, fmt::format("--region {} ", plan.job.region));
        }
    }
}

void completeAwsPlan(deploy::DeployPlan& plan) {
    describeAccount(plan);
    planService(plan);
    deploy::planMount(plan);
    planPermissions(plan);
    describeSafeguards(plan);
    describeStartingPoint(plan);
    addGeneralNotes(plan);
    offerOptionalInputs(plan);
    completeFinders(plan);
}

} // namespace

const deploy::Exporter& awsExporter() {
    static const deploy::Exporter exporter{
        .provider = &awsProvider(),
        .completePlan = completeAwsPlan,
        .targets = {{"terraform", writeTerraform, true},
                    {"cloudformation", writeCloudFormation, true},
                    {"aws-cli", writeAwsCli, false, true, true},
                    {"ontap", writeOntap, true},
                    {"hardware", self_managed::writeHardware, true},
                    {"node", writeNodeSetup, true},
                    {"mount", writeMountOnNodes, true},
                    {"kubernetes", writeKubernetes, false, true},
                    {"hyperpod", writeHyperPod},
                    {"parallelcluster", writeParallelCluster},
                    {"sagemaker", writeSageMaker},
                    {"model", deploy::writeModelUpload, false, true},
                    {"data", writeDataMovement, false, true},
                    {"vllm", deploy::writeVllm, false, true},
                    {"features", writeFeatureStore},
                    {"pytorch", deploy::writePyTorch},
                    {"fio", writeFioWithCase},
                    {"dlio", deploy::writeDlio},
                    {"quotas", writeQuotas},
                    {"lifecycle", writeLifecycle}},
        .renamedFiles = {"data/stage.sh", "data/load.sh", "data/copy-to-nvme.sh", "data/store.py",
                         "pytorch/store.py", "vllm/store.py", "vllm/transfer.py",
                         "cloudformation/template.yaml", "terraform/module/variables.tf"}};
    return exporter;
}

bool restoresOriginal(const deploy::DeployPlan& plan) {
    return plan.layout.homeClass == &glacier || plan.layout.homeClass == &deepArchive;
}

bool isRefusedByPlatform(const deploy::DeployPlan& plan) {
    return std::ranges::count(plan.platform().refusedClients, plan.client().id) > 0;
}

bool runsPods(const deploy::DeployPlan& plan) {
    return (&plan.platform() == &eks || &plan.platform() == &hyperPod) &&
           (plan.job.cluster.instance.inCloud() || plan.serving) && !isRefusedByPlatform(plan);
}

bool runsOnlyPods(const deploy::DeployPlan& plan) {
    return runsPods(plan) && &plan.platform() == &eks;
}

std::string domainOf(const deploy::DeployPlan& plan) {
    return plan.job.region.starts_with("cn-") ? "amazonaws.com.cn" : "amazonaws.com";
}

void nameForTools(deploy::DeployPlan& plan, const ToolNames& names) {
    plan.values.set("storage_resource", names.terraform)
        .set("driver", names.csiDriver)
        .set("shared_type", names.parallelCluster)
        .set("shared_id", names.parallelClusterId);
}

} // namespace stoker::aws
