#pragma once

#include "app/cli/command.h"
#include "app/cli/pdf.h"

// Each is defined in a file of its own and listed in main.cpp.
namespace stoker::cli {

void addAdviseCommand(Command program);
void addExplainCommand(Command program);
void addSweepCommand(Command program);
void addCompareCommand(Command program);
void addReportCommand(Command program, const TypesetterMaker& typesetterFor);
void addSignOffCommand(Command program);
void addDiffCommand(Command program);
void addExportCommand(Command program);
void addScanCommand(Command program);
void addAuditCommand(Command program, const TypesetterMaker& typesetterFor);
void addWorkloadCommand(Command program);
void addPredictCommand(Command program);
void addCalibrateCommand(Command program);
void addPricesCommand(Command program);
void addExamplesCommand(Command program);
void addCatalogCommand(Command program);
void addSchemaCommand(Command program);

} // namespace stoker::cli
