#include "app/cli/application.h"
#include "app/cli/subcommands.h"

#include <QCoreApplication>

#include <csignal>

namespace {

void addSubcommands(stoker::Command program) {
    stoker::addAdviseCommand(program);
    stoker::addExplainCommand(program);
    stoker::addSweepCommand(program);
    stoker::addReportCommand(program);
    stoker::addSignOffCommand(program);
    stoker::addDiffCommand(program);
    stoker::addExportCommand(program);
    stoker::addScanCommand(program);
    stoker::addWorkloadCommand(program);
    stoker::addPredictCommand(program);
    stoker::addRefitCommand(program);
    stoker::addCalibrateCommand(program);
    stoker::addPricesCommand(program);
    stoker::addExamplesCommand(program);
    stoker::addCatalogCommand(program);
    stoker::addSchemaCommand(program);
}

} // namespace

int main(int argc, char** argv) {
#ifdef SIGPIPE
    // A reader that has gone is then a failed write like any other.
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
#endif
    const stoker::CliApplication application(argc, argv);
    std::vector<std::string> arguments;
    for (const QString& argument : QCoreApplication::arguments().mid(1)) {
        arguments.push_back(argument.toStdString());
    }
    return static_cast<int>(stoker::runCommandLine(std::move(arguments), addSubcommands));
}
