#include "app/cli/knowledge_in_use.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/base/files.h"
#include "core/base/quantity_text.h"
#include "core/report/calibration_report.h"
#include "core/storage/registry.h"

#include <memory>

namespace stoker {
namespace {

struct CalibrateArguments {
    std::string scenario;
    std::string layout;
    std::string epochTime;
    bool firstEpoch = false;
    std::string result;
    std::string format;
    std::string output;
};

Result<Observation> observationOf(const CalibrateArguments& arguments) {
    if (arguments.epochTime.empty() == arguments.result.empty() ||
        (arguments.firstEpoch && arguments.epochTime.empty())) {
        return badInput({}, "Calibration takes one measurement.",
                        "Give either --epoch-time, with --first-epoch if it was the first, or --result.");
    }
    if (arguments.result.empty()) {
        const auto time = parseDuration(arguments.epochTime);
        if (!time) {
            return badInput("--epoch-time", time.error().message, time.error().remedy);
        }
        return ObservedEpoch{*time, arguments.firstEpoch};
    }
    const auto text = readFile(utf8Path(arguments.result), largestBenchmarkResult);
    if (!text) {
        return failure(text);
    }
    auto runs = readMeasuredRuns(*text);
    if (!runs) {
        return tl::unexpected(inScenarioArgument(arguments.result, runs.error()));
    }
    return std::move(*runs);
}

Result<Calibration> calibrationOf(const CalibrateArguments& arguments) {
    const auto observation = observationOf(arguments);
    if (!observation) {
        return failure(observation);
    }
    const auto scenario = readScenarioArgument(arguments.scenario);
    if (!scenario) {
        return failure(scenario);
    }
    const auto knowledge = knowledgeInUse();
    if (!knowledge) {
        return failure(knowledge);
    }
    const auto layout = measuredLayout(*scenario, arguments.layout, knowledge->catalog, knowledge->prices);
    if (!layout) {
        return tl::unexpected(inScenarioArgument(arguments.scenario, layout.error()));
    }
    return calibrate(*layout, *observation, knowledge->catalog, knowledge->prices);
}

Result<ExitStatus> printCalibration(const CalibrateArguments& arguments) {
    const auto calibration = calibrationOf(arguments);
    if (!calibration) {
        return failure(calibration);
    }
    if (!arguments.output.empty()) {
        const auto written = writeFileAtomically(utf8Path(arguments.output),
                                                 writeScenario(calibration->scenario, serviceInputs()));
        if (!written) {
            return failure(written);
        }
    }
    printResult(arguments.format == "json" ? calibrationJson(*calibration) : calibrationText(*calibration));
    printNote(arguments.output.empty() ? "Nothing was saved; -o FILE writes the adjusted scenario."
                                       : "Wrote " + arguments.output + ".");
    return ExitStatus::Done;
}

} // namespace

void addCalibrateCommand(Command program) {
    const auto arguments = std::make_shared<CalibrateArguments>();
    program.subcommand("calibrate", "Fit a layout to your own measurement of it")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .required("--layout", arguments->layout, "The id of the layout or option that was measured")
        .optional("--epoch-time", arguments->epochTime, "How long one epoch took, such as \"163 min\"")
        .flag("--first-epoch", arguments->firstEpoch, "That epoch was the first, with cold caches")
        .optional("--result", arguments->result,
                  "A fio JSON result, or a DLIO or MLPerf Storage summary.json")
        .choice("--format", arguments->format, {"text", "json"}, "Form of the output")
        .optional("-o,--output", arguments->output, "Write the adjusted scenario to this file")
        .run([arguments] { return printCalibration(*arguments); });
}

} // namespace stoker
