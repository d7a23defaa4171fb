#include "app/cli/arguments/scenario_argument.h"
#include "app/cli/commands/subcommands.h"
#include "app/cli/output.h"
#include "core/providers/benchmarks/prediction_report.h"

namespace stoker::cli {
namespace {

struct PredictArguments {
    std::string cases;
    std::string format;
};

Result<ExitStatus> runPredict(const PredictArguments& arguments) {
    const std::string& name = arguments.cases;
    const auto text = readArgument(name, 64 * units::MiB);
    if (!text) {
        return failure(text);
    }
    const auto cases = benchmarks::readBenchmarkCases(*text);
    if (!cases) {
        return tl::unexpected(inScenarioArgument(name, cases.error()));
    }
    return referenceDataInUse().map([&](const pricing::ReferenceData& referenceData) {
        const std::vector<benchmarks::PredictedCase> predicted =
            benchmarks::predictCases(*cases, referenceData.catalog);
        printResult(arguments.format == "json" ? benchmarks::predictionsJson(predicted)
                                               : benchmarks::predictionsText(predicted));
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

} // namespace stoker::cli
