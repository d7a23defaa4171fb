#include "core/ingest/workload/workload.h"

#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "app/cli/subcommands.h"
#include "core/base/files.h"
#include "core/base/text_table.h"
#include "core/storage/registry.h"

#include <iostream>
#include <memory>

namespace stoker {
namespace {

struct WorkloadArguments {
    std::string file;
    std::string gpu;
    std::string gpus;
    std::string output;
};

Result<WorkloadHardware> workloadHardware(const WorkloadArguments& arguments) {
    WorkloadHardware hardware{.fileName = arguments.file, .gpu = arguments.gpu};
    if (!arguments.gpus.empty()) {
        const auto gpus = parseInput(*findInput(scenarioInputs(), "compute.gpus"), arguments.gpus);
        if (!gpus) {
            return badInput("--gpus", gpus.error().message, gpus.error().remedy);
        }
        hardware.gpus = std::get<double>(*gpus);
    }
    return hardware;
}

Result<ImportedWorkload> importedWorkload(const WorkloadArguments& arguments) {
    const auto hardware = workloadHardware(arguments);
    if (!hardware) {
        return failure(hardware);
    }
    const auto text = arguments.file == "-" ? readStream(std::cin, "standard input", largestWorkloadFile)
                                            : readFile(utf8Path(arguments.file), largestWorkloadFile);
    if (!text) {
        return failure(text);
    }
    const auto catalog = bundledCatalog();
    if (!catalog) {
        return failure(catalog);
    }
    return readWorkload(*text, *catalog, *hardware).map_error([&](Error error) {
        return inScenarioArgument(arguments.file, std::move(error));
    });
}

std::string workloadSummary(const ImportedWorkload& workload) {
    TextTable figures({"", ""});
    for (const auto& [label, text] : workload.figures) {
        figures.add({label, text});
    }
    std::string summary = figures.text() + "\n";
    for (const std::string& note : workload.notes) {
        summary += wrapped(note, "  - ");
    }
    return summary;
}

Result<ExitStatus> convertWorkload(const WorkloadArguments& arguments) {
    const auto workload = importedWorkload(arguments);
    if (!workload) {
        return failure(workload);
    }
    const std::string scenario = writeScenario(workload->scenario, serviceInputs());
    if (arguments.output.empty()) {
        printNote(workloadSummary(*workload));
        printResult(scenario);
        return ExitStatus::Done;
    }
    return writeFileAtomically(utf8Path(arguments.output), scenario).map([&] {
        printResult(workloadSummary(*workload));
        printNote("Wrote " + arguments.output + ".");
        return ExitStatus::Done;
    });
}

} // namespace

void addWorkloadCommand(Command program) {
    const auto arguments = std::make_shared<WorkloadArguments>();
    program.subcommand("workload", "Turn a DLIO or MLPerf Storage workload file into a scenario")
        .required("FILE", arguments->file,
                  "A workload's YAML file or a run's config.yaml; - for standard input")
        .optional("--gpu", arguments->gpu, "The kind of GPU; by default the one in the file's name")
        .optional("--gpus", arguments->gpus, "How many GPUs run; by default 8, or as many as the model needs")
        .optional("-o,--output", arguments->output, "Write the scenario to this file instead of printing it")
        .run([arguments] { return convertWorkload(*arguments); });
}

} // namespace stoker
