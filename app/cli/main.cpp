#include "app/cli/program.h"
#include "core/providers/providers.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    stoker::installProviders();
    const QCoreApplication application(argc, argv);
    return stoker::cli::runProgram(QCoreApplication::arguments().mid(1));
}
