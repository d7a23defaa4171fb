#include "app/cli/advised_argument.h"
#include "app/cli/option_argument.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/report/explanation_text.h"

#include <memory>

namespace stoker {
namespace {

struct ExplainArguments {
    std::string scenario;
    std::string option;
};

Result<ExitStatus> printExplanation(const ExplainArguments& arguments) {
    const auto advised = adviseOnArgument(arguments.scenario);
    if (!advised) {
        return failure(advised);
    }
    const Knowledge& knowledge = advised->knowledge;
    const Advice& advice = advised->advice;
    const auto chosen = optionArgument(advice, arguments.option);
    if (!chosen) {
        return failure(chosen);
    }
    if (*chosen == nullptr) {
        printNote(advice.headline + " " + advice.subline);
    }
    if (!advice.options.empty()) {
        const auto explanation = explainOption(advice, *chosen != nullptr ? **chosen : advice.options.front(),
                                               knowledge.catalog, knowledge.prices);
        if (!explanation) {
            return failure(explanation);
        }
        printResult(explanationText(*explanation));
    }
    return *chosen != nullptr ? ExitStatus::Done : ExitStatus::GoalNotMet;
}

} // namespace

void addExplainCommand(Command program) {
    const auto arguments = std::make_shared<ExplainArguments>();
    program.subcommand("explain", "Show how each figure of one option came about")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .optional("--option", arguments->option, optionArgumentHelp)
        .run([arguments] { return printExplanation(*arguments); });
}

} // namespace stoker
