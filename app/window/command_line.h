#pragma once

namespace stoker::cli {

/// Runs a command of stoker-cli that writes a PDF, with no display.
int runAsCommandLine(int argc, char** argv);

} // namespace stoker::cli
