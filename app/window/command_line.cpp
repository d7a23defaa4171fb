#include "app/window/command_line.h"

#include "app/cli/output.h"
#include "app/cli/program.h"
#include "ui/report/pdf/pdf_report.h"

#include <QGuiApplication>
#include <QHashFunctions>

namespace stoker::cli {
namespace {

QStringList argumentsOf(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return QCoreApplication::arguments().mid(2);
}

} // namespace

int runAsCommandLine(int argc, char** argv) {
#ifndef Q_OS_WIN // There the offscreen platform has no fonts, and the usual one always starts.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // A desktop's theme would look for the display.
#endif
    QHashSeed::setDeterministicGlobalSeed(); // Qt writes a PDF's fonts in the order of a hash table.
    // Qt remarks on whatever a login session would have provided, none of which a PDF needs.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        if (type == QtCriticalMsg || type == QtFatalMsg) {
            printNote(message.toStdString());
        }
    });
    const QStringList arguments = argumentsOf(argc, argv);
    int onlyName = 1; // Qt would act on those of the user's arguments that it takes for its own.
    const QGuiApplication application(onlyName, argv);
    return runProgram(arguments, [](report::Paper paper, const std::string& logo) {
        return ui::pdfTypesetter(paper, QString::fromStdString(logo));
    });
}

} // namespace stoker::cli
