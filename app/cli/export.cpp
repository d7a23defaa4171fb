#include "app/cli/advised_argument.h"
#include "app/cli/option_argument.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/deploy/save.h"

#include <memory>

namespace stoker {
namespace {

struct ExportArguments {
    std::string scenario;
    std::string option;
    std::string target;
    std::string folder;
    std::vector<std::string> settings;
    bool force = false;
};

Result<Entries> enteredSettings(std::span<const std::string> assignments) {
    Entries entries;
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

Result<ExitStatus> saveDeployment(const Deployment& deployment, const ExportArguments& arguments) {
    const std::vector<DeployFile> files =
        arguments.target.empty() ? deployment.files : deployment.filesOf(arguments.target);
    if (const auto saved = saveFiles(files, utf8Path(arguments.folder), arguments.force); !saved) {
        return failure(saved);
    }
    for (const DeployFile& file : files) {
        printResult(arguments.folder + '/' + file.path + '\n');
    }
    for (const Gap& gap : deployment.gaps) {
        if (arguments.target.empty() ? gap.stage != Stage::Overview : gap.target == arguments.target) {
            printNote(gap.target + ": " + gap.text);
        }
    }
    if (!arguments.target.empty()) {
        printWarnings(deployment.notes); // They stand in the README, which was not asked for.
    }
    return ExitStatus::Done;
}

Result<ExitStatus> exportOption(const ExportArguments& arguments) {
    const std::vector<std::string> targets = targetNames();
    if (!arguments.target.empty() && std::ranges::count(targets, arguments.target) == 0) {
        return badInput("--target", "There is no target " + inQuotes(arguments.target) + '.',
                        "Choose " + joinWords(targets, "or") + '.');
    }
    if (arguments.folder.empty()) {
        return badInput("--output", "The folder's name is empty.", "Write . for the present folder.");
    }
    const auto entries = enteredSettings(arguments.settings);
    if (!entries) {
        return failure(entries);
    }
    const auto advised = adviseForOption(arguments.scenario, arguments.option);
    if (!advised) {
        return failure(advised);
    }
    const Knowledge& knowledge = advised->knowledge;
    const Advice& advice = advised->advice;
    const auto option = optionArgument(advice, arguments.option);
    if (!option) {
        return failure(option);
    }
    if (*option == nullptr) {
        printNote(advice.headline + ' ' + advice.subline +
                  " Nothing was written; to export an option anyway, name it with --option.");
        return ExitStatus::GoalNotMet;
    }
    printWarnings((*option)->unmet);
    return saveDeployment(deploy(advice, **option, knowledge.catalog, *entries), arguments);
}

} // namespace

void addExportCommand(Command program) {
    const auto arguments = std::make_shared<ExportArguments>();
    program.subcommand("export", "Write the files that build, use, check and delete one option")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .required("-o,--output", arguments->folder, "The folder to write to")
        .optional("--option", arguments->option, optionArgumentHelp)
        .optional("--target", arguments->target, "Only one of " + joinWords(targetNames(), "or"))
        .repeated("--set", arguments->settings,
                  "KEY=VALUE, such as bucket=NAME; the exported README lists the keys")
        .flag("--force", arguments->force, "Replace files that are there already")
        .run([arguments] { return exportOption(*arguments); });
}

} // namespace stoker
