#include "app/cli/scenario_argument.h"

#include "core/base/files.h"
#include "core/scenario/limits.h"
#include "core/storage/registry.h"

#include <iostream>

namespace stoker {
namespace {

std::string scenarioFileName(const std::string& argument) {
    return argument == "-" ? "standard input" : argument;
}

} // namespace

Result<Scenario> readScenarioArgument(const std::string& argument) {
    const auto text = argument == "-" ? readStream(std::cin, scenarioFileName(argument), limits::scenarioFile)
                                      : readFile(utf8Path(argument), limits::scenarioFile);
    if (!text) {
        return failure(text);
    }
    return readScenario(*text, serviceInputs()).map_error([&](Error error) {
        return inScenarioArgument(argument, std::move(error));
    });
}

Error inScenarioArgument(const std::string& argument, Error error) {
    error.place = scenarioFileName(argument) + (error.place.empty() ? "" : ": " + error.place);
    return error;
}

} // namespace stoker
