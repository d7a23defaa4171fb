#include "core/base/quoting.h"
#include "core/base/text.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// More would pass the size of a template that can be sent without a bucket.
constexpr double mostVolumesInATemplate = 100;

std::string logicalName(std::string_view key) {
    std::string name;
    for (const std::string_view word : splitAt(key, "_")) {
        name += variableName(word.substr(0, 1)).append(word.substr(1));
    }
    return name;
}

/// What a created resource yields, as Fn::Sub writes it.
std::string createdValue(const DeployPlan& plan, std::string_view name) {
    if (name == "STORE_BUCKET") {
        return plan.name + "-${AWS::AccountId}--${ZoneId}--x-s3";
    }
    const std::map<std::string_view, std::string_view> references{
        {"ACCOUNT", "AWS::AccountId"},
        {"FILE_SYSTEM_ID", plan.service == "s3_files" ? "Storage.FileSystemId" : "Storage"},
        {"MOUNT_NAME", "Storage.LustreMountName"},
        {"SVM_ID", "Svm"},
        {"VOLUME_ID", plan.service == "fsx_ontap" ? "Volume" : "Storage.RootVolumeId"},
        {"FIRST_VOLUME", "Volume0"},
        {"WORK_BUCKET", "WorkBucket"},
        {"NODE_SECURITY_GROUP_ID", "NodeGroup"},
        {"NODE_POLICY_ARN", "NodePolicy"}};
    return fmt::format("${{{}}}", references.at(name));
}

std::string cloudFormationString(const DeployPlan& plan, std::string_view quoted) {
    const std::string text = replaceVariables(quoted, [&](std::string_view name, const DeployInput* input) {
        const bool asked = input != nullptr && !plan.creates(input->key);
        return asked ? "${" + logicalName(input->key) + '}' : createdValue(plan, name);
    });
    if (!isLoneVariable(text)) {
        return "!Sub " + text;
    }
    const std::string name = text.substr(3, text.size() - 5);
    return (name.find('.') == std::string::npos ? "!Ref " : "!GetAtt ") + name;
}

bool addStackGap(const DeployPlan& plan, Bundle& bundle) {
    if (plan.service == "file_cache") {
        bundle.addGap(Stage::Create,
                      "CloudFormation has no resource for Amazon File Cache. Use Terraform or the AWS CLI.");
        return true;
    }
    if (plan.service == "ebs" &&
        plan.storage.at<double>("volumes") * plan.job.cluster.nodes > mostVolumesInATemplate) {
        bundle.addGap(
            Stage::Create,
            "A template would have to list each of these many volumes. Use Terraform or the AWS CLI.");
        return true;
    }
    return false;
}

void listVolumes(const DeployPlan& plan, Blanks& blanks) {
    const int each = static_cast<int>(plan.storage.at<double>("volumes"));
    for (int number = 0; number < each * static_cast<int>(plan.job.cluster.nodes); ++number) {
        const int node = number / each;
        blanks.add("volume_list").count("number", number).count("node", node);
    }
}

} // namespace

void writeCloudFormation(const DeployPlan& plan, Bundle& bundle) {
    std::optional<Blanks> blanks = infrastructureBlanks(plan, bundle);
    if (!blanks || addStackGap(plan, bundle)) {
        return;
    }
    if (plan.service == "ebs") {
        listVolumes(plan, *blanks);
    }
    for (const std::string& key : plan.created) {
        const bool lasting = key == "work_bucket" || key.starts_with("node_");
        blanks->add("stack_outputs")
            .set("Output", logicalName(key))
            .set("KEY", variableName(key))
            .flag("lasting", lasting)
            .set("output", "${" + variableName(key) + '}');
    }
    const std::string resources = fillTemplate("cloudformation/resources.yaml", *blanks);
    for (const DeployInput* input : inputsIn(resources)) {
        if (!plan.creates(input->key)) {
            blanks->add("parameters")
                .set("Parameter", logicalName(input->key))
                .set("value", "${" + variableName(input->key) + '}')
                .set("description",
                     jsonQuoted(fmt::format("{}. Find it with: {}", input->label, plan.finder(input->key))))
                .set("type", input->key == "route_table_ids" ? "CommaDelimitedList" : "String")
                .set("default", plan.entries.value(input->key));
        }
    }
    bundle.addText(Stage::Create, "cloudformation/template.yaml",
                   "The same resources, as a CloudFormation stack.",
                   fillTemplate("cloudformation/parameters.yaml", *blanks) +
                       rewriteStrings(resources, [&](std::string_view text) {
                           return cloudFormationString(plan, text);
                       }));
    bundle.add(Stage::Create, "cloudformation/create.sh",
               "Deploys template.yaml and writes its outputs to outputs.env.", *blanks);
    addDeleteScript(plan, bundle, "cloudformation", fillTemplate("cloudformation/delete.sh", *blanks));
}

} // namespace stoker
