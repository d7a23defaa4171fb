#include "app/cli/advised_argument.h"
#include "app/cli/knowledge_in_use.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/report/comparison_json.h"
#include "core/report/document/sections.h"
#include "core/report/formats/formats.h"
#include "core/report/json_figures.h"

#include <memory>

namespace stoker {
namespace {

struct DiffArguments {
    std::string first;
    std::string second;
    std::string format;
};

Result<Comparison> againstSignOff(const std::string& argument) {
    const auto advised = adviseForRepricing(argument);
    if (!advised) {
        return failure(advised);
    }
    if (advised->scenario.signOff.empty()) {
        return badInput(argument,
                        "The scenario has not been signed off, so there is nothing to compare it with.",
                        "Run stoker-cli sign-off on it, or name a second scenario.");
    }
    return reprice(advised->basis()).map_error([&](Error error) {
        return inScenarioArgument(argument, std::move(error));
    });
}

Result<Comparison> againstEachOther(const DiffArguments& arguments) {
    const auto knowledge = knowledgeInUse();
    if (!knowledge) {
        return failure(knowledge);
    }
    std::vector<Snapshot> sides;
    for (const std::string& argument : {arguments.first, arguments.second}) {
        const auto scenario = readScenarioArgument(argument);
        if (!scenario) {
            return failure(scenario);
        }
        auto side = standingOf(*scenario, knowledge->catalog, knowledge->prices);
        if (!side) {
            return tl::unexpected(inScenarioArgument(argument, side.error()));
        }
        sides.push_back(std::move(*side));
    }
    return compareDesigns(std::move(sides[0]), std::move(sides[1]), knowledge->catalog, knowledge->prices);
}

Result<ExitStatus> printDifference(const DiffArguments& arguments) {
    const auto comparison =
        arguments.second.empty() ? againstSignOff(arguments.first) : againstEachOther(arguments);
    if (!comparison) {
        return failure(comparison);
    }
    if (arguments.format == "json") {
        printResult(resultText(comparisonJson(*comparison)));
    } else {
        printResult(plainText({ReportText{sidesSentence(*comparison, arguments.first, arguments.second)}}) +
                    '\n' + plainText(comparisonBlocks(*comparison)));
    }
    return comparison->after.winner ? ExitStatus::Done : ExitStatus::GoalNotMet;
}

} // namespace

void addDiffCommand(Command program) {
    const auto arguments = std::make_shared<DiffArguments>();
    program
        .subcommand("diff",
                    "Reprice a signed-off scenario, or compare two, and say where the difference comes from")
        .required("SCENARIO", arguments->first, scenarioArgumentHelp)
        .optional("OTHER", arguments->second,
                  "A second scenario. Without one, the first is compared with its sign-off")
        .choice("--format", arguments->format, {"text", "json"}, "Form of the output")
        .run([arguments] { return printDifference(*arguments); });
}

} // namespace stoker
