#include "app/cli/program.h"

#include "app/cli/commands/subcommands.h"

#include <csignal>

namespace stoker::cli {
namespace {

void addSubcommands(Command program, const TypesetterMaker& typesetterFor) {
    addAdviseCommand(program);
    addExplainCommand(program);
    addSweepCommand(program);
    addCompareCommand(program);
    addReportCommand(program, typesetterFor);
    addSignOffCommand(program);
    addDiffCommand(program);
    addExportCommand(program);
    addScanCommand(program);
    addAuditCommand(program, typesetterFor);
    addWorkloadCommand(program);
    addPredictCommand(program);
    addCalibrateCommand(program);
    addPricesCommand(program);
    addExamplesCommand(program);
    addCatalogCommand(program);
    addSchemaCommand(program);
}

} // namespace

int runProgram(const QStringList& arguments, const TypesetterMaker& typesetterFor) {
#ifdef SIGPIPE
    // A command then finishes its work, such as storing a change, even if its reader has gone.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
#endif
    std::vector<std::string> words;
    std::ranges::transform(arguments, std::back_inserter(words), &QString::toStdString);
    return static_cast<int>(
        runCommandLine(std::move(words), [&](Command program) { addSubcommands(program, typesetterFor); }));
}

} // namespace stoker::cli
