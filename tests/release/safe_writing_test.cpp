#include "tests/app/cli_process.h"
#include "tests/support/test.h"

#include <QDirIterator>
#include <QTemporaryDir>

#include <algorithm>
#include <cstdint>

#ifdef Q_OS_UNIX
#include <sys/resource.h>

#include <csignal>
#endif
#ifdef Q_OS_LINUX
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

namespace stoker::test {

/// Each command writes once in peace, and then something else over it under a mishap.
class SafeWritingTest : public QObject {
    Q_OBJECT

    enum class Mishap : std::uint8_t { None, Kill, FullDisk, ReadOnlyFolder };
    using Contents = QMap<QString, QByteArray>;

    /// A limit on the size of files fails a write part of the way, as a full disk does. Unless its signal is
    /// ignored, it also kills the program at that very moment.
    static void arrange([[maybe_unused]] QProcess& process, [[maybe_unused]] Mishap mishap,
                        [[maybe_unused]] qsizetype room) {
#ifdef Q_OS_UNIX
        process.setChildProcessModifier([=] {
            if (mishap == Mishap::Kill || mishap == Mishap::FullDisk) {
                const rlimit noCore{};
                const rlimit size{.rlim_cur = static_cast<rlim_t>(room),
                                  .rlim_max = static_cast<rlim_t>(room)};
                setrlimit(RLIMIT_CORE, &noCore);
                setrlimit(RLIMIT_FSIZE, &size);
                std::ignore = std::signal(SIGXFSZ, mishap == Mishap::Kill ? SIG_DFL : SIG_IGN);
            }
#ifdef Q_OS_LINUX
            if (mishap == Mishap::ReadOnlyFolder) {
                prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0); // Root could write there all the same.
            }
#endif
        });
#endif
    }

    static CliOutcome run(const QString& program, const QStringList& arguments, const QString& folder,
                          Mishap mishap, qsizetype room = 0) {
        QProcess process;
        process.setWorkingDirectory(folder);
        arrange(process, mishap, room);
        process.start(program, arguments);
        const bool ended = process.waitForFinished(300000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
                QString::fromUtf8(process.readAllStandardError())};
    }

    static Contents contentsOf(const QString& folder, QDir::Filters also = {}) {
        Contents contents;
        for (QDirIterator entry(folder, QDir::Files | also, QDirIterator::Subdirectories); entry.hasNext();) {
            QFile file(entry.next());
            contents[file.fileName()] = file.open(QIODevice::ReadOnly) ? file.readAll() : "unreadable";
        }
        return contents;
    }

    static void setWritable(const QString& folder, bool writable) {
        const auto readable = QFile::ReadOwner | QFile::ExeOwner;
        QFile::setPermissions(folder, writable ? readable | QFile::WriteOwner : readable);
    }

    /// "%1" in the command is first one thing and then another.
    static void addCommand(const char* name, const QStringList& command, const QString& first,
                           const QString& second) {
        QTest::newRow(name) << QStringList(command).replaceInStrings("%1", first)
                            << QStringList(command).replaceInStrings("%1", second);
    }

private slots:
    void theEarlierFilesSurvive_data() {
        QTest::addColumn<QStringList>("first");
        QTest::addColumn<QStringList>("second");
        const QString example = STOKER_SOURCE_DIR "/resources/examples/%1.stoker";
        const QString workload = STOKER_SOURCE_DIR "/tests/core/import/workload/fixtures/scans_a100.yaml";
        addCommand("scenario", {"workload", workload, "--gpus", "%1", "-o", "job.stoker"}, "8", "16");
        addCommand("deployment", {"export", example, "--force", "-o", "."}, "unet3d", "video");
        for (const char* name : {"report.pdf", "report.xlsx", "report.csv", "report.md"}) {
            addCommand(name, {"report", example, "--no-break-evens", "-o", name}, "unet3d", "video");
        }
        addCommand("signed-off copy", {"sign-off", example, "--force", "-o", "job.stoker"}, "unet3d",
                   "video");
        QTest::newRow("sign-off in place")
            << QStringList{"sign-off", example.arg("unet3d"), "--by", "First", "-o", "job.stoker"}
            << QStringList{"sign-off", "job.stoker", "--by", "Second", "--force"};
        addCommand("prices", {"prices", "export", "--region", "%1", "-o", "prices.csv"}, "us-east-1",
                   "eu-west-1");
    }
    void theEarlierFilesSurvive() {
#ifndef Q_OS_UNIX
        QSKIP("Needs a limit on the size of files.");
#endif
        QFETCH(const QStringList, first);
        QFETCH(const QStringList, second);
        const QTemporaryDir folder;
        const auto write = [&](const QStringList& command, Mishap mishap, qsizetype room = 0) {
            return run(STOKER_CLI_PATH, command, folder.path(), mishap, room);
        };
        QCOMPARE(write(first, Mishap::None).status, 0);
        const Contents earlier = contentsOf(folder.path());
        const Contents withHidden = contentsOf(folder.path(), QDir::Hidden);
        // Of many files, the small ones would still fit.
        const qsizetype room = std::ranges::max(earlier.values(), {}, &QByteArray::size).size() / 2;

        const CliOutcome full = write(second, Mishap::FullDisk, room);
        QCOMPARE(full.status, 3);
        QVERIFY2(full.messages.contains("has room"), qPrintable(full.messages));
        QVERIFY(contentsOf(folder.path(), QDir::Hidden) == withHidden);

        // It is the window's program that writes a PDF, and so is killed.
        QCOMPARE(write(second, Mishap::Kill, room).status, second.back().endsWith(".pdf") ? 3 : -1);
        QVERIFY(contentsOf(folder.path(), QDir::Hidden) == withHidden);

        setWritable(folder.path(), false);
        const bool protects = run("touch", {"probe"}, folder.path(), Mishap::ReadOnlyFolder).status != 0;
        const CliOutcome readOnly = write(second, Mishap::ReadOnlyFolder);
        setWritable(folder.path(), true);
        if (!protects) {
            QSKIP("This user can write to a read-only folder.");
        }
        QCOMPARE(readOnly.status, 3);
        QVERIFY(contentsOf(folder.path()) == earlier);

        QCOMPARE(write(second, Mishap::None).status, 0);
        QVERIFY(contentsOf(folder.path()) != earlier);
    }

    void aPriceChangeThatDoesNotFitLeavesTheStoreAsItWas() {
#ifndef Q_OS_UNIX
        QSKIP("Needs a limit on the size of files.");
#endif
        const QStringList show{"prices", "show", "--region", "us-east-1", "--format", "csv"};
        const QStringList change{"prices", "discount", "all", "10", "--apply"};
        const CliOutcome before = runCli(show);
        const qsizetype room =
            QFileInfo(qEnvironmentVariable("STOKER_DATA_DIR") + "/prices.sqlite").size() / 2;
        QVERIFY(before.status == 0 && room > 0);
        QCOMPARE(run(STOKER_CLI_PATH, change, {}, Mishap::FullDisk, room).status, 3);
        QCOMPARE(run(STOKER_CLI_PATH, change, {}, Mishap::Kill, room).status, -1);
        const CliOutcome after = runCli(show);
        QVERIFY(after.output == before.output);
        QCOMPARE(after.messages, before.messages);
    }
};

STOKER_TEST(SafeWritingTest)

} // namespace stoker::test

#include "safe_writing_test.moc"
