#include "app/cli/advised_argument.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/base/text_table.h"
#include "core/report/advice_report.h"
#include "core/report/document/sections.h"
#include "pricing/doubts.h"
#include "pricing/store/price_store.h"

#include <memory>

namespace stoker {
namespace {

struct AdviseArguments {
    std::string scenario;
    std::string format;
    bool exhaustive = false;
};

/// A damaged sign-off is no reason to withhold the advice.
std::optional<Comparison> repricingOf(const Advised& advised) {
    if (advised.scenario.signOff.empty()) {
        return std::nullopt;
    }
    auto repricing = reprice(advised.basis());
    if (!repricing) {
        printNote("warning: " + repricing.error().text());
        return std::nullopt;
    }
    return std::move(*repricing);
}

Result<ExitStatus> printAdvice(const AdviseArguments& arguments) {
    const auto advised =
        adviseOnArgument(arguments.scenario, arguments.exhaustive ? Search::Exhaustive : Search::Pruned);
    if (!advised) {
        return failure(advised);
    }
    const Advice& advice = advised->advice;
    if (!advice.options.empty()) {
        if (const auto doubts = priceDoubts(advice.options.front().cost, Stamp::now().day())) {
            printNote("warning: " + *doubts);
        }
    }
    const std::optional<Comparison> repricing = repricingOf(*advised);
    if (arguments.format == "text") {
        if (repricing) {
            printResult(wrapped(sidesSentence(*repricing) + ' ' + comparisonSentence(*repricing)) + '\n');
        }
        printResult(adviceText(advice));
    } else if (arguments.format == "json") {
        printResult(adviceJson(advice, repricing ? &*repricing : nullptr));
    } else {
        printResult(adviceCsv(advice));
    }
    return advice.recommended ? ExitStatus::Done : ExitStatus::GoalNotMet;
}

} // namespace

void addAdviseCommand(Command program) {
    const auto arguments = std::make_shared<AdviseArguments>();
    program.subcommand("advise", "Rank the ways to feed a scenario's GPUs")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .choice("--format", arguments->format, {"text", "json", "csv"}, "Form of the output")
        .flag("--exhaustive", arguments->exhaustive, "Search without pruning: slower, with the same result")
        .run([arguments] { return printAdvice(*arguments); });
}

} // namespace stoker
