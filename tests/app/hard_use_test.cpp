#include "tests/app/workspace.h"
#include "tests/support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <zlib.h>

namespace stoker {

class HardUseTest : public QObject {
    Q_OBJECT

    test::Workspace workspace_;

private slots:
    void gzippedJsonIsLimitedByItsUnpackedSize() {
        const QString path = workspace_.path("large.json.gz");
        // The fastest level packs less than the 500 to 1 at which any gzip file is refused.
        gzFile file = gzopen(QFile::encodeName(path).constData(), "wb1");
        const QByteArray entry = '"' + QByteArray(900'000, 'a') + "\",";
        gzputs(file, "{\"Items\": [");
        for (int count = 0; count < 300; ++count) {
            gzputs(file, entry.constData());
        }
        gzputs(file, "1]}");
        QCOMPARE(gzclose(file), Z_OK);
        const test::CliOutcome outcome = workspace_.run({"audit", path});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.messages.contains("more than 250 MB"), qPrintable(outcome.messages));
    }

    void aPlanSaysWhichSystemsItLeavesOut() {
        QByteArrayList systems;
        for (int index = 0; index < 203; ++index) {
            const QByteArray id = "fs-" + QByteArray::number(index);
            systems << "{'FileSystemId': '" + id +
                           "', 'FileSystemType': 'LUSTRE', 'StorageCapacity': 1200, 'ResourceARN': "
                           "'arn:aws:fsx:" +
                           (index < 201 ? "us-east-1" : "us-west-2") + ":111122223333:file-system/" + id +
                           "', 'LustreConfiguration': {'DeploymentType': 'SCRATCH_2'}}";
        }
        const QString exported =
            workspace_.scenario("fsx.json", "{'FileSystems': [" + systems.join(',') + "]}");
        const QString said =
            workspace_.run({"audit", exported, "-o", workspace_.path("plan.stoker")}).messages;
        QVERIFY2(said.contains("leaves out 2 in other regions") && said.contains("200 dearest of 201"),
                 qPrintable(said));
    }

    void aNameWithALineBreakCanBeReferredTo() {
        const QString file = workspace_.scenario(
            "break.stoker", "{'kind': 'platform', 'months': 1, 'datasets': [{'id': 'my\\nphotos', 'size': '1 "
                            "TB', 'file_size': '1 GB'}], 'jobs': [{'dataset': 'my\\nphotos', 'gpus': 8}]}");
        QCOMPARE(workspace_.run({"advise", file}).status, 0);
    }

    void aScriptCanBeWrittenIntoTheWorkingFolder() {
        const QString before = QDir::currentPath();
        QDir::setCurrent(workspace_.path({}));
        const int status =
            workspace_.run({"prices", "script", "--region", "us-east-1", "-o", "refresh.py"}).status;
        QDir::setCurrent(before);
        QCOMPARE(status, 0);
        QVERIFY(QFile::exists(workspace_.path("refresh.py")));
    }

    void aJobOnPremisesAsksForQuotesOfEverySystemThatWouldDo() {
        const QString file = workspace_.scenario(
            "site.stoker", "{'region': 'on-premises', 'dataset': {'size': '200 TB', 'file_size': '10 MB'}, "
                           "'compute': {'gpu': 'H100', 'gpus': 64, 'usd_per_hour': 20}}");
        const QByteArray text = workspace_.run({"advise", file}).output.simplified();
        QVERIFY2(text.contains("Lustre, ") && text.contains("would keep the GPUs at least 9"),
                 text.constData());
        QVERIFY(text.contains("whose speed Stoker has only assumed") && !text.contains("on The "));
    }

    void anOptionCanBeNamedByItsPlaceInTheRanking() {
        const QString file = workspace_.scenario(
            "ranked.stoker",
            "{'dataset': {'size': '2 TB', 'file_size': '10 MB'}, 'compute': {'gpu': 'H100', 'gpus': 8}}");
        const auto options =
            QJsonDocument::fromJson(workspace_.run({"advise", file, "--format", "json"}).output)["options"]
                .toArray();
        const auto second = workspace_.run({"explain", file, "--option", "2"});
        QCOMPARE(second.status, 0);
        QCOMPARE(second.output,
                 workspace_.run({"explain", file, "--option", options[1]["id"].toString()}).output);
        QCOMPARE(workspace_.run({"explain", file, "--option", QString::number(options.size() + 1)}).status,
                 2);
    }

    void aReplicaThatLeavesGpusIdleSaysSo() {
        const auto adviceFor = [&](int replicas) {
            const QString file =
                workspace_.scenario("model.stoker", "{'kind': 'serving', 'model': {'size': '200 GB'}, "
                                                    "'compute': {'instance': 'p5.48xlarge', 'gpus': 4}, "
                                                    "'fleet': {'replicas_at_once': " +
                                                        QByteArray::number(replicas) + "}}");
            return workspace_.run({"advise", file}).output.simplified();
        };
        QVERIFY(adviceFor(1).contains("That leaves 4 of the 8 GPUs idle"));
        QVERIFY(!adviceFor(2).contains("idle"));
        QVERIFY(adviceFor(3).contains("That leaves 4 of the 16 GPUs idle"));
    }
};

STOKER_TEST(HardUseTest)

} // namespace stoker

#include "hard_use_test.moc"
