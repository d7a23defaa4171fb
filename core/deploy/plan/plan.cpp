#include "core/base/text.h"
#include "core/deploy/plan/parts.h"
#include "core/storage/client.h"
#include "core/storage/local.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

/// AWS allows few characters in a name, so the scenario's own keeps only its plain letters and digits.
std::string resourceName(std::string_view title) {
    constexpr std::size_t longest = 24;
    std::string spaced = lowered(title);
    std::ranges::replace_if(
        spaced, [](char each) { return (each < 'a' || each > 'z') && (each < '0' || each > '9'); }, ' ');
    std::string name = "stoker";
    for (const std::string_view word : splitAt(spaced, " ")) {
        if (name.size() + 1 + word.size() > longest) {
            break;
        }
        name.append("-").append(word);
    }
    return name;
}

std::string_view partitionOf(std::string_view region) {
    if (region.starts_with("cn-")) {
        return "aws-cn";
    }
    return region.starts_with("us-gov-") ? "aws-us-gov" : "aws";
}

void describeJob(DeployPlan& plan) {
    const Job& job = plan.job;
    const bool cachesOnNvme = plan.layout.cache == Cache::NvmeCache;
    const bool copiesToNvme = plan.layout.cache == Cache::NvmeCopy;
    plan.blanks.set("name", plan.name)
        .set("region", job.region)
        .set("partition", partitionOf(job.region))
        .set("service", plan.service)
        .set("client", nameOf(plan.client()))
        .set("mount_point", plan.mountPoint)
        .set("nvme_dir", plan.nvmeDir)
        .set("alarm_topic", plan.entries.value("alarm_topic_arn"))
        .set("shuffle", nameOf(job.training.shuffle))
        .flag("own_share", job.training.shuffle != Shuffle::Global && job.cluster.nodes > 1)
        .flag("tuned", plan.layout.tuned)
        .flag("on_aws", job.cluster.instance.onAws)
        .flag("per_run", plan.layout.lifetime == Lifetime::PerRun)
        .flag("nvme_copy", copiesToNvme && !plan.onSageMaker())
        .flag("client_cache", cachesOnNvme && traitsOf(plan.client()).ownCache)
        .flag("loader_cache", cachesOnNvme && !traitsOf(plan.client()).ownCache)
        .flag("nvme", cachesOnNvme || copiesToNvme || plan.savesTo(CheckpointRoute::NvmeThenS3))
        .count("cache_bytes", plan.cacheSize() / units::byte)
        .count("nodes", job.cluster.nodes)
        .count("gpus_per_node", plan.gpusPerNode())
        .count("workers_per_gpu", job.training.workersPerGpu)
        .count("workers_per_node", plan.workersPerNode());
}

const auto& servicePlanners() {
    static const std::map<std::string_view, void (*)(DeployPlan&)> planners{
        {"s3", planBucket},           {"s3_express", planBucket},
        {"s3_files", planS3Files},    {"efs", planEfs},
        {"fsx_lustre", planLustre},   {"file_cache", planFileCache},
        {"fsx_ontap", planFsxOntap},  {"fsx_openzfs", planOpenZfs},
        {"fsx_windows", planWindows}, {"ebs", planEbs},
        {"ontap", planOntap},         {"custom", planCustom}};
    return planners;
}

void addGeneralNotes(DeployPlan& plan) {
    if (plan.route.inPlace && plan.createsStorage()) {
        plan.notes.emplace_back(
            "The data is on this service already. The templates describe the modelled configuration as a "
            "new, empty "
            "system: to keep the one you have, change it to match, enter its id and leave them out.");
    }
    if (plan.job.network.s3ThroughNat && plan.blanks.holds("s3_endpoint")) {
        plan.notes.emplace_back(
            "The nodes reach S3 through a NAT gateway, which charges for every byte. The templates "
            "add a gateway endpoint, which is free. Adding it breaks open connections to S3.");
    }
    if (plan.blanks.holds("alarms")) {
        plan.notes.emplace_back(
            "CloudWatch bills the alarms and the metrics behind them, which the cost leaves out.");
    }
}

} // namespace

bool DeployPlan::isObjectStore() const {
    return service == "s3" || service == "s3_express" || storage.text("kind") == "object";
}

bool DeployPlan::onSageMaker() const {
    return job.cluster.sageMaker || client() == Client::FastFile || client() == Client::SageMakerFile;
}

double DeployPlan::gpusPerNode() const {
    return std::ceil(job.cluster.gpus / job.cluster.nodes);
}

Bytes DeployPlan::cacheSize() const {
    const Instance& node = job.cluster.instance;
    return layout.cacheSize.value_or(layout.cache == Cache::Memory ? freeMemory(node, facts)
                                                                   : freeDiskSpace(node, facts));
}

std::string DeployPlan::domain() const {
    return job.region.starts_with("cn-") ? "amazonaws.com.cn" : "amazonaws.com";
}

std::string DeployPlan::finder(std::string_view key) const {
    const auto own = finders.find(std::string(key));
    std::string command(own == finders.end() ? findDeployInput(key)->finder : own->second);
    // Unquoted, the brackets of a query would be a pattern to the shell.
    if (const auto query = command.find("--query "); query != std::string::npos) {
        const std::size_t start = command.find(' ', query) + 1;
        command.insert(command.find(' ', start), "\"").insert(start, "\"");
        command.insert(query, fmt::format("--region {} ", job.region));
    }
    return command;
}

bool hasPlanner(std::string_view service) {
    return servicePlanners().contains(service);
}

DeployPlan planDeployment(const Job& job, const Option& option, const FactBook& facts,
                          const Entries& entries) {
    DeployPlan plan{.job = job,
                    .option = option,
                    .layout = option.layout,
                    .service = option.layout.storage.service,
                    .storage = option.layout.storage.settings,
                    .entries = entries,
                    .facts = Facts(facts, job.region),
                    .name = entries.value("name", resourceName(job.name)),
                    .mountPoint = entries.value("mount_point", "/mnt/data"),
                    .nvmeDir = entries.value("nvme_dir", "/mnt/nvme")};
    describeJob(plan);
    planRoute(plan);
    servicePlanners().at(plan.service)(plan);
    planMount(plan);
    planPermissions(plan);
    addGeneralNotes(plan);
    return plan;
}

} // namespace stoker
