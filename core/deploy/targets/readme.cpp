#include "core/base/format.h"
#include "core/base/quoting.h"
#include "core/deploy/targets/shared.h"
#include "core/deploy/targets/targets.h"

namespace stoker {
namespace {

void listSteps(const Deployment& deployment, Blanks& blanks) {
    int number = 0;
    for (const Stage stage : deployment.steps()) {
        Blanks& step = blanks.add("steps").count("number", ++number).set("step", titleOf(stage));
        for (const DeployFile& file : deployment.files) {
            if (file.stage == stage) {
                step.add("files").set("path", file.path).set("purpose", file.purpose);
            }
        }
        for (const Gap& gap : deployment.gaps) {
            if (gap.stage == stage) {
                step.add("gaps").set("target", gap.target).set("gap", gap.text);
            }
        }
    }
}

void listSettings(const DeployPlan& plan, const Deployment& deployment, Blanks& blanks) {
    for (const Setting& setting : deployment.settings) {
        const std::string_view key = setting.input->key;
        blanks.add("settings")
            .set("key", key)
            .set("label", setting.input->label)
            .set("value", plan.entries.value(key, setting.fallback))
            .set("finder", setting.finder)
            .flag("created", setting.created);
    }
}

/// What the troubleshooting list compares the user's own readings with.
void describeExpectations(const DeployPlan& plan, Blanks& blanks) {
    const Job& job = plan.job;
    const Option& option = plan.option;
    const Reading reading = readingOf(plan);
    blanks.set("run_time", formatDuration(option.figures.run))
        .set("cluster", formatWhole(job.cluster.nodes) + " × " + job.cluster.instance.type)
        .set("gpu_busy", formatPercent(option.figures.gpuUtilization))
        .set("bottleneck", option.figures.bottleneck == Limit::Gpu ? "" : labelOf(option.figures.bottleneck))
        .set("total", option.cost.totals ? formatMoney(option.cost.totals->total) : "")
        .set("node_rate", formatRate(reading.expected))
        .set("node_network", formatRate(job.cluster.instance.ipNetwork))
        .set("file_size", formatBytes(reading.fileSize))
        .set("file_count", formatFiles(option.placement.files))
        .set("files_a_second",
             formatNumber(reading.expected * job.cluster.nodes / reading.fileSize / units::perSecond))
        .set("cpus_needed",
             formatNumber(job.sampleDemand() * job.training.cpuTimePerSample / job.cluster.nodes))
        .count("usable_vcpus", job.cluster.usableVcpus)
        .flag("object_store", plan.isObjectStore())
        .flag("small_files", reading.fileSize < plan.facts.bytes("staging.least_shard_size"));
    std::vector<ResourceUse> resources = option.resources;
    std::ranges::stable_sort(resources, std::greater{}, &ResourceUse::utilization);
    resources.resize(std::min<std::size_t>(resources.size(), 5));
    for (const ResourceUse& use : resources) {
        blanks.add("limits")
            .set("limit", markdownEscaped(use.name))
            .set("most", use.capacity)
            .set("use", formatPercent(use.utilization));
    }
    for (const Finding& finding : option.findings) {
        if (finding.severity != Severity::Info) {
            blanks.add("notes").set("note", markdownEscaped(finding.text + ' ' + finding.remedy));
        }
    }
}

} // namespace

void writeReadme(const DeployPlan& plan, Bundle& bundle) {
    const Deployment deployment = bundle.deployment();
    Blanks blanks = plan.blanks;
    blanks.set("title", markdownEscaped(bundle.title()))
        .set("sentence", markdownEscaped(plan.option.sentence));
    for (const std::string& note : deployment.notes) {
        blanks.add("notes").set("note", note);
    }
    listSteps(deployment, blanks);
    listSettings(plan, deployment, blanks);
    describeExpectations(plan, blanks);
    bundle.addVerbatim(Stage::Overview, "README.md",
                       "The steps in order, the settings, and what to check if the GPUs wait.",
                       fillTemplate("README.md", blanks));
}

} // namespace stoker
