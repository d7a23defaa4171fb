#include "app/cli/knowledge_in_use.h"
#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/report/what_if/sweep_text.h"

#include <memory>
#include <thread>

namespace stoker {
namespace {

struct SweepArguments {
    std::string scenario;
    std::vector<std::string> axes;
    std::string format;
    std::string threads;
};

Result<Effort> effortFor(const SweepArguments& arguments) {
    if (arguments.threads.empty()) {
        return Effort{.threads = std::max(1U, std::thread::hardware_concurrency())};
    }
    const Input threads{.key = "--threads", .kind = InputKind::Whole, .least = 1.0, .most = 1024.0};
    return parseInput(threads, arguments.threads).map([](const Value& count) {
        return Effort{.threads = static_cast<unsigned>(std::get<double>(count))};
    });
}

Result<std::vector<Axis>> axesOf(const SweepArguments& arguments) {
    if (arguments.axes.empty()) {
        return badInput("--vary", "There is no input to sweep.",
                        "Add one, such as --vary compute.gpus=8..512:7.");
    }
    std::vector<Axis> axes;
    for (const std::string& text : arguments.axes) {
        auto axis = parseAxis(text);
        if (!axis) {
            return failure(axis);
        }
        axes.push_back(std::move(*axis));
    }
    return axes;
}

Result<ExitStatus> printSweepOf(const Baseline& baseline, std::vector<Axis> axes, const Effort& effort,
                                const SweepArguments& arguments) {
    const auto swept = sweep(baseline, std::move(axes), effort);
    if (!swept) {
        return failure(swept);
    }
    if (std::ranges::none_of(swept->cells, &Result<Outcome>::has_value)) {
        return tl::unexpected(inScenarioArgument(arguments.scenario, swept->cells.front().error()));
    }
    const std::vector<Reign> reigns = reignsOf(baseline, *swept, effort);
    if (arguments.format == "json") {
        printResult(sweepJson(*swept, reigns, baseline.prices()));
    } else {
        printResult(sweepCsv(*swept));
        for (const Reign& reign : reigns) {
            printNote(reign.sentence);
        }
    }
    const bool met =
        std::ranges::any_of(swept->cells, [](const auto& cell) { return cell && cell->winner() != nullptr; });
    return met ? ExitStatus::Done : ExitStatus::GoalNotMet;
}

Result<ExitStatus> printSweep(const SweepArguments& arguments) {
    auto axes = axesOf(arguments);
    if (!axes) {
        return failure(axes);
    }
    const auto effort = effortFor(arguments);
    if (!effort) {
        return failure(effort);
    }
    auto scenario = readScenarioArgument(arguments.scenario);
    if (!scenario) {
        return failure(scenario);
    }
    const auto knowledge = knowledgeInUse();
    if (!knowledge) {
        return failure(knowledge);
    }
    const auto baseline = Baseline::of(std::move(*scenario), knowledge->catalog, knowledge->prices);
    if (!baseline) {
        return tl::unexpected(inScenarioArgument(arguments.scenario, baseline.error()));
    }
    return printSweepOf(*baseline, std::move(*axes), *effort, arguments);
}

} // namespace

void addSweepCommand(Command program) {
    const auto arguments = std::make_shared<SweepArguments>();
    program.subcommand("sweep", "Find the winner over the range of one or two inputs")
        .required("SCENARIO", arguments->scenario, scenarioArgumentHelp)
        .repeated("--vary", arguments->axes,
                  "KEY=FROM..TO:STEPS, such as compute.gpus=8..512:7; once or twice")
        .choice("--format", arguments->format, {"csv", "json"}, "Form of the output")
        .optional("--threads", arguments->threads, "How many threads to use; all cores by default")
        .run([arguments] { return printSweep(*arguments); });
}

} // namespace stoker
