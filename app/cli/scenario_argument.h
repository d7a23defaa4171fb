#pragma once

#include "core/scenario/scenario.h"

#include <string>

namespace stoker {

inline constexpr const char* scenarioArgumentHelp = "A scenario file, or - for standard input";

/// Reads the file that a SCENARIO argument names.
Result<Scenario> readScenarioArgument(const std::string& argument);

/// The error with the file's name before its key or line.
Error inScenarioArgument(const std::string& argument, Error error);

} // namespace stoker
