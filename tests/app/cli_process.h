#pragma once

#include <QProcess>

namespace stoker::test {

struct CliOutcome {
    int status = -1; ///< Stays so after a crash or a hang.
    QByteArray output;
    QString messages;
};

/// Runs the real stoker-cli with `input` on its standard input.
inline CliOutcome runCli(const QStringList& arguments, const QByteArray& input = {},
                         const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment()) {
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(STOKER_CLI_PATH, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(300000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace stoker::test
