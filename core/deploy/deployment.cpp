#include "core/deploy/deployment.h"

#include "core/base/quoting.h"
#include "core/deploy/targets/targets.h"

#include <array>

namespace stoker {
namespace {

struct ExportTarget {
    std::string_view name;
    void (*write)(const DeployPlan& plan, Bundle& bundle);
};

/// The last two describe what the others wrote.
constexpr auto exportTargets = std::to_array<ExportTarget>({
    {"terraform", writeTerraform},
    {"cloudformation", writeCloudFormation},
    {"aws-cli", writeAwsCli},
    {"ontap", writeOntap},
    {"node", writeNodeSetup},
    {"mount", writeMount},
    {"kubernetes", writeKubernetes},
    {"parallelcluster", writeParallelCluster},
    {"sagemaker", writeSageMaker},
    {"data", writeDataMovement},
    {"pytorch", writePyTorch},
    {"fio", writeFio},
    {"dlio", writeDlio},
    {"fill", writeFill},
    {"readme", writeReadme},
});

/// A service can be advised on before its templates are written.
Deployment withoutTemplates() {
    Deployment deployment;
    for (const ExportTarget& target : exportTargets) {
        deployment.gaps.push_back(
            {std::string(target.name), Stage::Create, "Stoker has no templates for this service."});
    }
    return deployment;
}

} // namespace

bool DeployFile::hasPlaceholders() const {
    return !isScript() && !path.ends_with(".py") && !path.ends_with(".md") &&
           !inputsIn(withoutComments(text)).empty();
}

const DeployFile* Deployment::file(std::string_view path) const {
    const auto found = std::ranges::find(files, path, &DeployFile::path);
    return found == files.end() ? nullptr : &*found;
}

std::vector<DeployFile> Deployment::filesOf(std::string_view target) const {
    std::vector<DeployFile> own = files;
    std::erase_if(own, [&](const DeployFile& each) { return each.target != target; });
    if (std::ranges::any_of(own, &DeployFile::hasPlaceholders)) {
        own.push_back(*file("fill.sh"));
    }
    return own;
}

std::vector<Stage> Deployment::steps() const {
    using enum Stage;
    std::vector stages{Create, Prepare, Mount, Fill, Check, Train, Finish, Delete};
    std::erase_if(stages, [&](Stage stage) {
        return std::ranges::count(files, stage, &DeployFile::stage) +
                   std::ranges::count(gaps, stage, &Gap::stage) ==
               0;
    });
    return stages;
}

std::string_view titleOf(Stage stage) {
    constexpr auto titles = std::to_array<std::string_view>(
        {"Overview", "Create the storage", "Prepare the data", "Set up the nodes", "Fill each node",
         "Check the speed", "Train", "Finish the run", "Delete what was created"});
    return titles.at(static_cast<std::size_t>(stage));
}

std::vector<std::string> targetNames() {
    std::vector<std::string> names;
    names.reserve(exportTargets.size());
    for (const ExportTarget& target : exportTargets) {
        names.emplace_back(target.name);
    }
    return names;
}

Deployment deploy(const Advice& advice, const Option& option, const Catalog& catalog,
                  const Entries& entries) {
    if (!hasPlanner(option.layout.storage.service)) {
        return withoutTemplates();
    }
    const DeployPlan plan = planDeployment(advice.job, option, catalog.facts, entries);
    Bundle bundle(plan);
    for (const ExportTarget& target : exportTargets) {
        bundle.begin(target.name);
        target.write(plan, bundle);
    }
    Deployment deployment = bundle.deployment();
    // It is written last, and read first.
    std::ranges::stable_partition(deployment.files,
                                  [](const DeployFile& file) { return file.target == "readme"; });
    return deployment;
}

} // namespace stoker
