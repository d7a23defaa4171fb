#include "tests/app/cli_process.h"
#include "tests/support/test.h"

#include <QFile>
#include <QJsonDocument>

namespace stoker {

class ListsTest : public QObject {
    Q_OBJECT

private slots:
    void examplesAreListedAndPrintedAsTheyAre() {
        QVERIFY(test::runCli({"examples"}).output.contains("imagenet-jpegs"));
        QFile file(STOKER_SOURCE_DIR "/resources/examples/video.stoker");
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(test::runCli({"examples", "video"}).output, file.readAll());
        const auto misspelt = test::runCli({"examples", "vidoe"});
        QCOMPARE(misspelt.status, 2);
        QVERIFY(misspelt.messages.contains("Did you mean video?"));
    }

    void theCatalogueIsListed() {
        QVERIFY(test::runCli({"catalog", "instances"}).output.contains("p5.48xlarge"));
        QVERIFY(test::runCli({"catalog", "profiles"}).output.contains("unet3d"));
        QVERIFY(test::runCli({"catalog", "datasets"}).output.contains("1,281,167"));
        QCOMPARE(test::runCli({"catalog"}).status, 2);
    }

    void theSchemaIsJson() {
        const QJsonDocument schema = QJsonDocument::fromJson(test::runCli({"schema"}).output);
        QCOMPARE(schema["properties"]["format"]["const"].toInt(), 1);
    }
};

STOKER_TEST(ListsTest)

} // namespace stoker

#include "lists_test.moc"
