#pragma once

#include "app/cli/pdf.h"

#include <QStringList>

namespace stoker::cli {

/// Runs the command that the arguments name, and returns the exit status. Qt's application object must exist.
int runProgram(const QStringList& arguments, const TypesetterMaker& typesetterFor = {});

} // namespace stoker::cli
