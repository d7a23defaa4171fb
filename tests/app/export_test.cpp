#include "tests/app/cli_process.h"
#include "tests/support/test.h"

#include <QDir>
#include <QTemporaryDir>

namespace stoker {

class ExportCommandTest : public QObject {
    Q_OBJECT

    static test::CliOutcome exportTo(const QTemporaryDir& folder, const QStringList& more,
                                     const QByteArray& goal = {}) {
        QByteArray scenario =
            "{'format': 1, 'dataset': {'size': '1 TB', 'file_size': '100 MB'},"
            " 'compute': {'gpu': 'H100', 'gpus': 8}, 'training': {'profile': 'resnet50', 'epochs': 2},"
            " 'goal': {'services': ['s3']" +
            goal +
            "},"
            " 'layouts': [{'id': 'mine', 'storage': {'service': 'file_cache'}}]}";
        return test::runCli(QStringList{"export", "-", "-o", folder.path()} + more,
                            scenario.replace('\'', '"'));
    }

private slots:
    void writesEverythingOnceAndThenOnlyIfForced() {
        const QTemporaryDir folder;
        const test::CliOutcome first = exportTo(folder, {});
        QCOMPARE(first.status, 0);
        for (const QByteArray& path : first.output.trimmed().split('\n')) {
            QVERIFY(QFile::exists(path));
        }
        QVERIFY(first.output.contains("README.md") && first.output.contains("terraform/main.tf"));
        const test::CliOutcome second = exportTo(folder, {"--set", "bucket=my-data"});
        QVERIFY(second.status == 2 && second.messages.contains("--force"));
        QCOMPARE(exportTo(folder, {"--set", "bucket=my-data", "--force"}).status, 0);
    }

    void writesOneTargetOrSaysWhyNot() {
        const QTemporaryDir folder;
        QVERIFY(exportTo(folder, {"--option", "mine", "--target", "cloudformation"})
                    .messages.contains("Use Terraform"));
        QCOMPARE(exportTo(folder, {"--option", "mine", "--target", "mount"}).status, 0);
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"fill.sh", "mount"}));
    }

    void writesNothingOnBadInputOrAMissedGoal() {
        const QTemporaryDir folder;
        for (const QStringList& flags : {QStringList{"--option", "min"},
                                         {"--target", "helm"},
                                         {"--set", "bucket"},
                                         {"--set", "bucket=$(x)"}}) {
            const test::CliOutcome outcome = exportTo(folder, flags);
            QVERIFY2(outcome.status == 2 && outcome.messages.contains(flags.front()),
                     qPrintable(outcome.messages));
        }
        QCOMPARE(exportTo(folder, {}, ", 'budget_usd': 1").status, 1);
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

STOKER_TEST(ExportCommandTest)

} // namespace stoker

#include "export_test.moc"
