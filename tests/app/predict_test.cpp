#include "tests/app/cli_process.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace stoker {

class PredictTest : public QObject {
    Q_OBJECT

private slots:
    void publishedCasesAreScored() {
        const QString file = STOKER_SOURCE_DIR "/resources/measurements/published.json";
        const auto outcome = test::runCli({"predict", file, "--format", "json"});
        QCOMPARE(outcome.status, 0);
        const QJsonDocument json = QJsonDocument::fromJson(outcome.output);
        QCOMPARE(json["summary"]["cases"].toInt(), json["cases"].toArray().size());
        QCOMPARE(json["cases"][0].toObject().keys(), QStringList({"bottleneck", "calibrated", "guessed",
                                                                  "high", "id", "likely", "low", "metric"}));
        QVERIFY(test::runCli({"predict", file}).output.contains("(uncalibrated)"));
    }

    void aFaultyCaseGetsAnErrorAndAFaultyFileIsRefused() {
        const auto outcome = test::runCli({"predict", "-", "--format", "json"}, "[{\"id\": \"a\"}]");
        QCOMPARE(outcome.status, 0);
        const QJsonDocument json = QJsonDocument::fromJson(outcome.output);
        QVERIFY(json["cases"][0]["error"].toString().startsWith("kind:"));
        QVERIFY(json["summary"].isUndefined());
        QCOMPARE(test::runCli({"predict", "-"}, "{}").status, 2);
    }
};

STOKER_TEST(PredictTest)

} // namespace stoker

#include "predict_test.moc"
