#include "app/cli/advised_argument.h"
#include "app/cli/date_argument.h"
#include "app/cli/option_argument.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/base/files.h"
#include "core/report/comparison_json.h"
#include "core/report/document/sections.h"
#include "core/report/formats/formats.h"
#include "core/report/json_figures.h"
#include "core/scenario/limits.h"
#include "core/storage/registry.h"
#include "pricing/doubts.h"

#include <memory>

namespace stoker {
namespace {

struct SignOffArguments {
    std::string scenario;
    std::string option;
    std::string output;
    std::string format;
    Approval approval;
    bool force = false;
    bool show = false;
};

Result<ExitStatus> printApproved(const Scenario& scenario, const SignOffArguments& arguments) {
    const auto signOff = signOffOf(scenario);
    if (!signOff) {
        return tl::unexpected(inScenarioArgument(arguments.scenario, signOff.error()));
    }
    printResult(arguments.format == "json" ? resultText(signOffJson(*signOff))
                                           : plainText(approvedBlocks(*signOff)));
    return ExitStatus::Done;
}

/// In the scenario's own file, every other key stays as the user wrote it.
Result<> saveSignedOff(const Scenario& scenario, const SignOffArguments& arguments) {
    if (!arguments.output.empty()) {
        return writeFileAtomically(utf8Path(arguments.output), writeScenario(scenario, serviceInputs()));
    }
    const auto text = readFile(utf8Path(arguments.scenario), limits::scenarioFile);
    if (!text) {
        return failure(text);
    }
    auto file = nlohmann::ordered_json::parse(*text, nullptr, false);
    if (file.is_discarded()) {
        return badInput(arguments.scenario,
                        "The file is not strict JSON, and writing it anew would lose any comments.",
                        "Name a file for the signed-off copy with -o.");
    }
    file["sign_off"] = nlohmann::ordered_json::parse(scenario.signOff);
    return writeFileAtomically(utf8Path(arguments.scenario), resultText(file));
}

Result<> checkSignOffTarget(const SignOffArguments& arguments) {
    if (arguments.output.empty() && arguments.scenario == "-") {
        return badInput("standard input", "There is no file to keep the sign-off in.", "Name one with -o.");
    }
    std::error_code ignored;
    if (!arguments.output.empty() && !arguments.force &&
        std::filesystem::exists(utf8Path(arguments.output), ignored)) {
        return badInput(arguments.output, "The file exists already.", "Add --force to replace it.");
    }
    return {};
}

Result<ExitStatus> signOffScenario(const SignOffArguments& arguments) {
    if (arguments.show) {
        return readScenarioArgument(arguments.scenario).and_then([&](const Scenario& scenario) {
            return printApproved(scenario, arguments);
        });
    }
    const auto date =
        checkSignOffTarget(arguments).and_then([&] { return dateArgument(arguments.approval.date); });
    if (!date) {
        return failure(date);
    }
    const auto advised = adviseOnArgument(arguments.scenario);
    if (!advised) {
        return failure(advised);
    }
    if (!advised->scenario.signOff.empty() && arguments.output.empty() && !arguments.force) {
        return badInput(arguments.scenario, "The scenario is signed off already.",
                        "See it with --show, replace it with --force, or sign off a copy with -o.");
    }
    const Advice& advice = advised->advice;
    const auto option = optionArgument(advice, arguments.option);
    if (!option) {
        return failure(option);
    }
    if (*option == nullptr) {
        printNote(advice.headline + ' ' + advice.subline +
                  " Nothing was signed off; to approve an option anyway, name it with --option.");
        return ExitStatus::GoalNotMet;
    }
    printWarnings((*option)->unmet);
    if (const auto doubts = priceDoubts((*option)->cost, *date)) {
        printNote("warning: " + *doubts);
    }
    return signedOff(advised->basis(), **option, {arguments.approval.by, *date, arguments.approval.note})
        .and_then([&](const Scenario& approved) {
            return saveSignedOff(approved, arguments).and_then([&] {
                return printApproved(approved, arguments);
            });
        });
}

} // namespace

void addSignOffCommand(Command program) {
    const auto arguments = std::make_shared<SignOffArguments>();
    program.subcommand("sign-off", "Freeze an option, its figures and its prices in the scenario's file")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .optional("--option", arguments->option, optionArgumentHelp)
        .optional("--by", arguments->approval.by, "Who approves it")
        .optional("--note", arguments->approval.note, "Such as a ticket or a budget line")
        .optional("--date", arguments->approval.date, dateArgumentHelp)
        .optional("-o,--output", arguments->output,
                  "Write a signed-off copy, and leave the scenario as it is")
        .flag("--force", arguments->force, "Replace an earlier sign-off, or the file that -o names")
        .flag("--show", arguments->show, "Only print the figures that were approved")
        .choice("--format", arguments->format, {"text", "json"}, "Form of the output")
        .run([arguments] { return signOffScenario(*arguments); });
}

} // namespace stoker
