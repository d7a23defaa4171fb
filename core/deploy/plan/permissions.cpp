#include "core/deploy/plan/parts.h"

#include <fmt/format.h>

namespace stoker {
namespace {

/// The statements of one IAM policy, as a list of the plan's blanks.
class Policy {
public:
    Policy(DeployPlan& plan, std::string_view list) : plan_(&plan), list_(list) {}

    Blanks& allow(const std::vector<std::string_view>& actions, std::string_view resource) {
        const std::string arn =
            resource == "*" ? "*" : fmt::format("arn:{}:{}", *plan_->blanks.text("partition"), resource);
        return plan_->blanks.add(list_)
            .set("actions", fmt::format("\"{}\"", fmt::join(actions, "\", \"")))
            .set("resource", arn);
    }

    /// `operation` is one of IAM's, such as StringLike.
    static void onlyIf(Blanks& statement, std::string_view operation, std::string_view key,
                       std::string_view value) {
        statement.set("test", operation).set("test_key", key).set("test_value", value);
    }

    void reach(const Place& place, bool write) {
        if (!place.isBucket() || place.ownEndpoint) {
            return;
        }
        if (isDirectoryBucket(place)) {
            Blanks& statement =
                allow({"s3express:CreateSession"},
                      fmt::format("s3express:{}:${{ACCOUNT}}:bucket/{}", plan_->job.region, place.bucket));
            if (!write) {
                onlyIf(statement, "StringEquals", "s3express:SessionMode", "ReadOnly");
            }
            return;
        }
        Blanks& listing = allow({"s3:ListBucket"}, "s3:::" + place.bucket);
        // s3fs checks the bucket's root when it mounts.
        if (!place.path.empty() && plan_->client() != Client::S3fs && plan_->service != "s3_files") {
            onlyIf(listing, "StringLike", "s3:prefix", place.path + '*');
        }
        allow(objectActions(place, write), fmt::format("s3:::{}/{}*", place.bucket, place.path));
    }

private:
    [[nodiscard]] bool isDirectoryBucket(const Place& place) const {
        return place.bucket == "${STORE_BUCKET}" ||
               (place.bucket == "${BUCKET}" && plan_->job.dataset.home == "s3_express");
    }

    [[nodiscard]] std::vector<std::string_view> objectActions(const Place& place, bool write) const {
        std::vector<std::string_view> actions{"s3:GetObject"};
        if (plan_->service == "s3_files" && place == plan_->route.feed) {
            actions.emplace_back("s3:GetObjectVersion");
        }
        if (write) {
            actions.insert(actions.end(), {"s3:PutObject", "s3:AbortMultipartUpload", "s3:DeleteObject"});
        }
        return actions;
    }

    DeployPlan* plan_;
    std::string_view list_;
};

void allowMounting(Policy& policy, const DeployPlan& plan, bool write) {
    const std::string& region = plan.job.region;
    // The policy outlasts a file system that is created for each run, so it goes by tag and not by id.
    const auto ownOnly = [&](Blanks& statement) {
        Policy::onlyIf(statement, "StringEquals", "aws:ResourceTag/stoker", plan.name);
    };
    if (plan.service == "s3_files" || plan.service == "efs") {
        const std::string api = plan.service == "efs" ? "elasticfilesystem" : "s3files";
        const std::array<std::string, 3> all{api + ":ClientMount", api + ":ClientWrite",
                                             api + ":ClientRootAccess"};
        ownOnly(policy.allow({all.begin(), write ? all.end() : all.begin() + 1},
                             fmt::format("{}:{}:${{ACCOUNT}}:file-system/*", api, region)));
    } else if (plan.service == "ebs") {
        policy.allow({"ec2:DescribeVolumes"}, "*");
        policy.allow({"ec2:AttachVolume"}, fmt::format("ec2:{}:${{ACCOUNT}}:instance/*", region));
        ownOnly(policy.allow({"ec2:AttachVolume"}, fmt::format("ec2:{}:${{ACCOUNT}}:volume/*", region)));
    }
}

void planNodePolicy(DeployPlan& plan) {
    const Route& route = plan.route;
    Policy policy(plan, "node_statements");
    // S3 Files reads large files straight from the bucket, and each node fills its own EBS volumes.
    policy.reach(plan.service == "s3_files" || plan.service == "ebs" ? route.feed : route.stored, false);
    for (const auto& written : {route.checkpoints, route.exportTo, route.output}) {
        policy.reach(written.value_or(Place{}), true);
    }
    allowMounting(policy, plan, route.writesToMount);
    if (plan.blanks.holds("auto_export")) {
        for (const std::string_view kind : {"file-system", "task"}) {
            policy.allow({"fsx:CreateDataRepositoryTask"},
                         fmt::format("fsx:{}:${{ACCOUNT}}:{}/*", plan.job.region, kind));
        }
    }
}

void planStagingPolicy(DeployPlan& plan) {
    const Route& route = plan.route;
    const bool loads = !route.linked && route.stored != route.feed && plan.service != "ebs";
    Policy policy(plan, "staging_statements");
    if (route.feed != route.origin || loads) {
        policy.reach(route.origin, false);
    }
    if (route.feed != route.origin) {
        policy.reach(route.feed, true);
    }
    if (loads) {
        policy.reach(route.stored, true);
        allowMounting(policy, plan, true);
    }
}

/// What S3 Files itself needs, to keep the file system and the bucket in step.
void planSyncPolicy(DeployPlan& plan) {
    Policy policy(plan, "sync_statements");
    const std::string bucket = "s3:::" + plan.route.feed.bucket;
    policy.allow({"s3:ListBucket", "s3:ListBucketVersions"}, bucket);
    policy.allow(
        {"s3:GetObject*", "s3:PutObject*", "s3:DeleteObject*", "s3:List*", "s3:AbortMultipartUpload"},
        bucket + "/*");
    policy.allow({"events:PutRule", "events:PutTargets", "events:DeleteRule", "events:DisableRule",
                  "events:EnableRule", "events:RemoveTargets"},
                 "events:*:*:rule/DO-NOT-DELETE-S3-Files*");
    policy.allow({"events:DescribeRule", "events:ListRules", "events:ListRuleNamesByTarget",
                  "events:ListTargetsByRule"},
                 "events:*:*:rule/*");
}

} // namespace

void planPermissions(DeployPlan& plan) {
    if (plan.service == "s3_files") {
        planSyncPolicy(plan);
    }
    planNodePolicy(plan);
    planStagingPolicy(plan);
    for (const std::string role : {"node", "staging"}) {
        if (const auto* statements = plan.blanks.list(role + "_statements")) {
            Blanks policy;
            policy.set("role", role)
                .set("Role", role == "node" ? "Node" : "Staging")
                .set("ROLE", variableName(role));
            for (const Blanks& statement : *statements) {
                policy.add("statements") = statement;
            }
            plan.blanks.add("policies") = std::move(policy);
        }
    }
    if (plan.blanks.holds("node_statements")) {
        plan.created.emplace_back("node_policy_arn");
    }
}

} // namespace stoker
