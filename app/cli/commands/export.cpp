#include "app/cli/arguments/advised_argument.h"
#include "app/cli/arguments/scenario_argument.h"
#include "app/cli/commands/subcommands.h"
#include "app/cli/output.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/deploy/export_folder.h"
#include "core/io/files.h"

#include <memory>

namespace stoker::cli {
namespace {

struct ExportArguments {
    std::string scenario;
    std::string option;
    std::string target;
    std::string folder;
    std::vector<std::string> settings;
    bool force = false;
};

Result<Entries> withSettings(Entries entries, std::span<const std::string> assignments) {
    for (const std::string_view assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string_view::npos) {
            return badInput("--set", inQuotes(assignment) + " has no value.", "Write it as KEY=VALUE.");
        }
        if (const auto entered = entries.enter(assignment.substr(0, equals), assignment.substr(equals + 1));
            !entered) {
            return badInput("--set " + entered.error().place, entered.error().message,
                            entered.error().remedy);
        }
    }
    return entries;
}

Result<ExitStatus> saveDeployment(const deploy::Deployment& deployment, const deploy::ExportFolder& folder,
                                  const ExportArguments& arguments) {
    const std::vector<deploy::DeployFile> files = deployment.filesOf(arguments.target);
    if (const auto saved =
            files.empty() ? Result<>() : folder.save(deployment, arguments.target, arguments.force);
        !saved) {
        return failure(saved);
    }
    for (const deploy::DeployFile& file : files) {
        printResult(arguments.folder + '/' + file.path + '\n');
    }
    for (const deploy::Gap& gap : deployment.gaps) {
        if (arguments.target.empty() ? gap.stage != deploy::Stage::Overview
                                     : gap.target == arguments.target) {
            printNote(gap.target + ": " + gap.text);
        }
    }
    if (!arguments.target.empty()) {
        printWarnings(deployment.notes); // They stand in the README, which was not asked for.
    }
    return ExitStatus::Done;
}

Result<ExitStatus> exportOption(const ExportArguments& arguments) {
    const std::vector<std::string> targets = deploy::targetNames();
    if (!arguments.target.empty() && std::ranges::count(targets, arguments.target) == 0) {
        return badInput("--target", "There is no target " + inQuotes(arguments.target) + '.',
                        "Choose " + joinWords(targets, "or") + '.');
    }
    if (arguments.folder.empty()) {
        return badInput("--output", "The folder's name is empty.", "Write . for the present folder.");
    }
    std::string id = arguments.option;
    const auto advised = adviseForOption(arguments.scenario, id, Preferred::SignedOff);
    if (!advised) {
        return failure(advised);
    }
    const auto entries = withSettings(advised->scenario.deploy, arguments.settings);
    if (!entries) {
        return failure(entries);
    }
    const pricing::ReferenceData& referenceData = advised->referenceData;
    const AnyAdvice advice = advised->advice;
    const auto option = optionArgument(advice, id);
    if (!option) {
        return failure(option);
    }
    if (*option == nullptr) {
        printNote(advice->headline + ' ' + advice->subline +
                  " Nothing was written; to export an option anyway, name it with --option.");
        return ExitStatus::GoalNotMet;
    }
    printWarnings((*option)->unmet);
    const deploy::ExportFolder folder(
        utf8Path(arguments.folder),
        {advised->scenario, utf8Path(arguments.scenario == "-" ? "" : arguments.scenario)});
    return saveDeployment(deploy::deploymentOf(advice, **option, referenceData.catalog, referenceData.prices,
                                               *entries, folder.resourceName()),
                          folder, arguments);
}

} // namespace

void addExportCommand(Command program) {
    const auto arguments = std::make_shared<ExportArguments>();
    program.subcommand("export", "Write the files that build, use, check and delete one option")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .required("-o,--output", arguments->folder, "The folder to write to")
        .optional("--option", arguments->option,
                  "An option's id or place in the ranking; by default the design that is signed off, or else "
                  "the recommended one")
        .optional("--target", arguments->target, "Only one of " + joinWords(deploy::targetNames(), "or"))
        .repeated("--set", arguments->settings,
                  "KEY=VALUE, such as bucket=NAME; it overrides the scenario's deploy entry")
        .flag("--force", arguments->force,
              "Replace files that are there already, and remove another design's")
        .run([arguments] { return exportOption(*arguments); });
}

} // namespace stoker::cli
