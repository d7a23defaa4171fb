#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/base/files.h"
#include "core/report/prediction_report.h"
#include "pricing/knowledge.h"

#include <iostream>

namespace stoker {
namespace {

struct PredictArguments {
    std::string cases;
    std::string format;
};

Result<ExitStatus> runPredict(const PredictArguments& arguments) {
    constexpr Bytes largest = 64 * units::MiB;
    const std::string& name = arguments.cases;
    const auto text =
        name == "-" ? readStream(std::cin, "standard input", largest) : readFile(utf8Path(name), largest);
    if (!text) {
        return failure(text);
    }
    const auto cases = readBenchmarkCases(*text);
    if (!cases) {
        return tl::unexpected(inScenarioArgument(name, cases.error()));
    }
    return loadKnowledge().map([&](const Knowledge& knowledge) {
        const std::vector<PredictedCase> predicted = predictCases(*cases, knowledge.catalog);
        printResult(arguments.format == "json" ? predictionsJson(predicted) : predictionsText(predicted));
        return ExitStatus::Done;
    });
}

} // namespace

void addPredictCommand(Command program) {
    const auto arguments = std::make_shared<PredictArguments>();
    program.subcommand("predict", "Predict storage benchmarks, and score them if their results are given")
        .required("CASES", arguments->cases, "A JSON file of cases, or - for standard input")
        .choice("--format", arguments->format, {"text", "json"}, "How to print the predictions")
        .run([arguments] { return runPredict(*arguments); });
}

} // namespace stoker
