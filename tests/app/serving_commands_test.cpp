#include "tests/app/workspace.h"
#include "tests/support/test.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

namespace stoker {

class ServingCommandsTest : public QObject {
    Q_OBJECT

    test::Workspace workspace_;
    QByteArray text_ =
        "{'kind': 'serving', 'name': '=1+1 <b>', 'model': {'size': '60 GB'}, 'compute': {'instance': "
        "'p5.48xlarge', 'gpus': 1}, 'fleet': {'replicas_at_once': 2, 'starts_per_month': 100}, 'features': "
        "{'entities': 1000000, 'bytes_per_entity': '1 KB', 'reads_per_second': 500}, 'layouts': [{'id': "
        "'mine', 'storage': {'service': 's3'}, 'loader': 'runai_streamer', 'concurrency': 8}]}";
    QString file_ = workspace_.scenario("serve.stoker", text_);

    [[nodiscard]] QJsonValue mineIn(const QString& file) const {
        for (const auto& option : workspace_.json({"advise", file})["options"].toArray()) {
            if (option.toObject()["id"] == "mine") {
                return option;
            }
        }
        return {};
    }

    [[nodiscard]] test::CliOutcome scanned(const QByteArray& listing) const {
        return workspace_.run({"scan", "-", "--format", "model"}, listing);
    }

private slots:
    void explainsSweepsAndReports() {
        QVERIFY(workspace_.run({"explain", file_, "--option", "mine"})
                    .output.contains("node + image + weights + engine"));
        const QJsonArray points =
            workspace_.json({"sweep", file_, "--vary", "model.size=6GB..60GB:2"})["points"].toArray();
        QVERIFY(points.at(0)["options"][0]["weights_seconds"].toDouble() * 4 <
                points.at(1)["options"][0]["weights_seconds"].toDouble());
        for (const QString ending : {"md", "csv", "xlsx", "pdf"}) {
            QCOMPARE(workspace_.run({"report", file_, "-o", workspace_.path("r." + ending)}).status, 0);
        }
        QVERIFY(
            test::Workspace::read(workspace_.path("r.md")).contains("No published load has many replicas"));
    }

    void aReplicaStaysOnOneNodeUnlessItsTypeIsNamed() {
        // 141 GB take four H100s, which one p5.48xlarge has and which four p5.4xlarge would also add up to.
        const auto firstLine = [&](const QByteArray& compute) {
            const QString file = workspace_.scenario(
                "70b.stoker",
                "{'kind': 'serving', 'model': {'name': 'Llama-3.1-70B'}, 'compute': {" + compute + "}}");
            return workspace_.run({"advise", file}).output.split('\n').front();
        };
        QVERIFY(firstLine("").contains("(p5.48xlarge)"));
        QVERIFY(firstLine("'gpus': 4").contains("(p5.48xlarge)"));
        QVERIFY(firstLine("'gpus': 4, 'instance': 'p5.4xlarge'").contains("(p5.4xlarge)"));
    }

    void aSignOffIsRepricedWhenTheStartsDouble() {
        const QString approved = workspace_.path("approved.stoker");
        QCOMPARE(workspace_.run({"sign-off", file_, "--option", "mine", "-o", approved}).status, 0);
        QCOMPARE(workspace_.json({"advise", approved})["sign_off"]["difference"]["total_usd"].toDouble(-1),
                 0.0);
        const QString doubled = workspace_.path("doubled.stoker");
        QJsonObject edited = QJsonDocument::fromJson(test::Workspace::read(approved)).object();
        edited["fleet"] = QJsonObject{{"replicas_at_once", 2}, {"starts_per_month", 200}};
        workspace_.write("doubled.stoker", QJsonDocument(edited).toJson());
        QVERIFY(
            std::abs(workspace_.json({"advise", doubled})["sign_off"]["difference"]["total_usd"].toDouble() -
                     (100 * mineIn(file_)["cost"]["run_usd"].toDouble())) < 0.01);
        QVERIFY(workspace_.run({"diff", approved, doubled}).output.contains("fleet.starts_per_month"));
    }

    void oneTimedLoadCalibratesALayout() {
        const QString fitted = workspace_.path("fitted.stoker");
        QCOMPARE(workspace_
                     .run({"calibrate", file_, "--layout", "mine", "--load-time", "200 s", "--replicas", "2",
                           "-o", fitted})
                     .status,
                 0);
        QVERIFY(std::abs(mineIn(fitted)["weights_seconds"].toDouble() - 200) < 2);
        // 60 GB take 4.8 s at 100 Gb/s.
        QVERIFY(workspace_.run({"calibrate", file_, "--layout", "mine", "--load-time", "4 s"})
                    .messages.contains("link"));
    }

    void aScanCountsOneFormat() {
        const QByteArray others =
            "2000000000 m/pytorch_model.bin\n9000000000 m/original/consolidated.00.pth\n9000000000 "
            "m/consolidated.safetensors\n800 m/config.json\n";
        const QByteArray first = "5000000000 m/model-00001-of-00002.safetensors\n";
        const QJsonDocument model = QJsonDocument::fromJson(
            scanned(others + first + "3000000000 m/model-00002-of-00002.safetensors\n").output);
        QCOMPARE(model["size"].toString(), "8000000000 B");
        QCOMPARE(model["files"].toInt(), 2);
        QVERIFY(scanned(others + first).messages.contains("lacks 1"));
        QCOMPARE(scanned("2000000 a.jpg\n3000000 b.bin\n").status, 2);
        QVERIFY(scanned("4000000 p/unet/diffusion_pytorch_model.safetensors\n2000000 "
                        "p/unet/diffusion_pytorch_model.fp16.safetensors\n1000000 "
                        "p/vae/diffusion_pytorch_model.safetensors\n9000000 p/whole.safetensors\n")
                    .output.contains("5000000 B"));
    }

    void aScanFollowsTheLinksOfTheHubsCache() {
        QVERIFY(QDir().mkpath(workspace_.path("snapshot")));
        workspace_.write("blob", QByteArray(1'500'000, 'w'));
        QVERIFY(QFile::link(workspace_.path("blob"), workspace_.path("snapshot/model.safetensors")));
        QVERIFY(workspace_.run({"scan", workspace_.path("snapshot"), "--format", "model"})
                    .output.contains("1500000 B"));
    }
};

STOKER_TEST(ServingCommandsTest)

} // namespace stoker

#include "serving_commands_test.moc"
