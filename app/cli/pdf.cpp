#include "app/cli/pdf.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace stoker::cli {

Result<ExitStatus> runInWindowProgram() {
    QStringList arguments = QCoreApplication::arguments();
    arguments.front() =
        QString::fromUtf8(commandLineFlag.data(), static_cast<qsizetype>(commandLineFlag.size()));
    const QString program = QDir(QCoreApplication::applicationDirPath()).filePath("stoker");
    QProcess process;
    process.setProcessChannelMode(QProcess::ForwardedChannels);
    process.setInputChannelMode(QProcess::ForwardedInputChannel);
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() > static_cast<int>(ExitStatus::IoFailed)) {
        return ioFailure(QDir::toNativeSeparators(program).toStdString(),
                         "This program sets PDFs, and it did not run to its end.",
                         "Install it in the same folder as stoker-cli, or write another format.");
    }
    return static_cast<ExitStatus>(process.exitCode());
}

} // namespace stoker::cli
