#include "tests/app/cli_process.h"
#include "tests/support/test.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace stoker::test {

class SelfDescriptionTest : public QObject {
    Q_OBJECT

    /// What bash offers for the last of the words.
    static QString completions(const QStringList& words) {
        const QString call = "\nCOMP_WORDS=(stoker-cli \"$@\"); COMP_CWORD=$#\n"
                             "_stoker_cli stoker-cli \"${COMP_WORDS[$#]}\" \"${COMP_WORDS[$#-1]}\"\n"
                             "echo \"${COMPREPLY[*]}\"";
        QProcess bash;
        bash.start("bash", QStringList{"-c", runCli({"--bash-completion"}).output + call, "bash"} + words);
        bash.waitForFinished();
        return QString::fromUtf8(bash.readAllStandardOutput() + bash.readAllStandardError()).trimmed();
    }

private slots:
    void theManualPageHoldsEveryCommandOfTheHelp() {
        const QString page = QString::fromUtf8(runCli({"--man-page"}).output).replace("\\-", "-");
        const QString help = QString::fromUtf8(runCli({"--help"}).output).section("Subcommands:", 1);
        int commands = 0;
        for (const auto& match : QRegularExpression("\n  ([a-z-]+) ").globalMatch(help)) {
            QVERIFY2(page.contains("\n.SS " + match.captured(1)), qPrintable(match.captured(1)));
            ++commands;
        }
        QVERIFY(commands >= 10);
        QVERIFY(page.contains("\\fBstoker-cli prices import\\fR \\fIFILE\\fR [\\fB--apply\\fR]"));
    }

    void theManualNamesEveryCommandAndOption() {
        QString manual;
        for (const QFileInfo& page : QDir(STOKER_SOURCE_DIR "/docs").entryInfoList({"*.md"})) {
            QFile file(page.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            manual += QString::fromUtf8(file.readAll());
        }
        const QString page = QString::fromUtf8(runCli({"--man-page"}).output).replace("\\-", "-");
        QStringList missing;
        int names = 0;
        for (const char* pattern : {"fBstoker-cli ([a-z -]+)", "(?<!-[a-z]\\\\fR, )\\\\fB(--[a-z-]+)"}) {
            for (const auto& match : QRegularExpression(pattern).globalMatch(page)) {
                missing +=
                    manual.contains(match.captured(1)) ? QStringList() : QStringList{match.captured(1)};
                ++names;
            }
        }
        QVERIFY(names > 50);
        QVERIFY2(missing.isEmpty(), qPrintable(missing.join(", ")));
    }

    void bashCompletesCommandsOptionsAndChoices() {
        if (QStandardPaths::findExecutable("bash").isEmpty()) {
            QSKIP("Needs bash.");
        }
        QCOMPARE(completions({"adv"}), "advise");
        QCOMPARE(completions({"prices", "imp"}), "import");
        QCOMPARE(completions({"advise", "job.stoker", "--exh"}), "--exhaustive");
        QCOMPARE(completions({"advise", "--format", ""}), "text json csv");
        QCOMPARE(completions({"advise", "--format", "=", "j"}), "json");
        QCOMPARE(completions({"advise", ""}), "");
    }
};

STOKER_TEST(SelfDescriptionTest)

} // namespace stoker::test

#include "self_description_test.moc"
