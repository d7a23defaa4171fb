#include "app/cli/output.h"

#include <iostream>

namespace stoker {

void printResult(std::string_view text) {
    std::cout << text;
}

Result<> flushResults() {
    if (!std::cout.flush()) {
        return ioFailure("standard output", "The result could not be written in full.",
                         "Check that the disk has room and that the reader is still there.");
    }
    return {};
}

void printNote(std::string_view line) {
    std::cerr << line << '\n';
}

void printWarnings(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        printNote("warning: " + warning);
    }
}

ExitStatus printError(const Error& error) {
    printNote("error: " + error.text());
    return error.kind == Error::Kind::Io ? ExitStatus::IoFailed : ExitStatus::BadInput;
}

} // namespace stoker
