#pragma once

#include "app/cli/command.h"

#include <span>
#include <string>
#include <string_view>

// Results go to standard output; everything else to standard error.
namespace stoker {

/// Writes the text as it is. A failure is noticed when the command ends, and gives exit status 3.
void printResult(std::string_view text);
Result<> flushResults();

void printNote(std::string_view line);
void printWarnings(std::span<const std::string> warnings);
ExitStatus printError(const Error& error);

} // namespace stoker
