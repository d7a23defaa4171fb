#pragma once

#include "app/cli/command.h"
#include "core/report/document/report_file.h"

namespace stoker::cli {

/// Loading the window's libraries takes longer than most commands, so stoker-cli does not link them. It has
/// the window's program run any command that writes a PDF, with this as the first argument.
inline constexpr std::string_view commandLineFlag = "--command-line";

/// Given the paper and the path of a logo. It is empty in stoker-cli itself.
using TypesetterMaker = std::function<Result<report::Typesetter>(report::Paper, const std::string&)>;

/// Runs this whole command again there, on the same input and output.
Result<ExitStatus> runInWindowProgram();

} // namespace stoker::cli
