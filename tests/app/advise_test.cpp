#include "core/base/format.h"
#include "core/scenario/examples.h"
#include "tests/app/cli_process.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace stoker {

class AdviseTest : public QObject {
    Q_OBJECT

    /// The shortest scenario, with `from` replaced by `to`. Apostrophes stand for quotation marks.
    static QByteArray scenario(const char* from = "'format'", const char* to = "'format'") {
        return QByteArray("{ 'format': 1,\n"
                          "  'dataset': { 'size': '20 TB', 'file_size': '110 KB' },\n"
                          "  'compute': { 'gpu': 'H100', 'gpus': 64 },\n"
                          "  'training': { 'profile': 'resnet50', 'epochs': 90 } }")
            .replace(from, to)
            .replace('\'', '"');
    }

    static test::CliOutcome adviseAs(const QString& format, const QByteArray& input) {
        return test::runCli({"advise", "-", "--format", format}, input);
    }

private slots:
    void badInputNamesThePlaceAndRemedy() {
        const std::vector<std::array<const char*, 4>> cases{
            {"'gpu': 'H100'", "'instance': 'p5.48xlarg'", "compute.instance", "Did you mean p5.48xlarge?"},
            {"64", "0", "compute.gpus", "Give 1 or more."},
            {"'20 TB'", "20", "dataset.size", "has no unit"},
            {"'size'", "'files': 1000, 'size'", "dataset.files", "leave one out"},
            {"epochs", "epoks", "training.epoks", "Did you mean training.epochs?"},
            {"64 },", "64 }", "line 4, column", "missing comma"},
            {"'format': 1", "'format': 2", "format 2", "newer Stoker"},
        };
        for (const auto& [from, to, place, remedy] : cases) {
            const auto outcome = adviseAs("json", scenario(from, to));
            QCOMPARE(outcome.status, 2);
            QVERIFY(outcome.output.isEmpty());
            QVERIFY2(outcome.messages.contains(place) && outcome.messages.contains(remedy),
                     qPrintable(outcome.messages));
        }
    }

    void usageAndReadingFailDifferently() {
        const QTemporaryDir folder;
        QCOMPARE(test::runCli({"advise"}).status, 2);
        QCOMPARE(adviseAs("xml", scenario()).status, 2);
        QCOMPARE(test::runCli({"advise", folder.filePath("absent.stoker")}).status, 3);
        QCOMPARE(test::runCli({"advise", folder.path()}).status, 3);
    }

    void anUnmetGoalStillPrintsResults() {
        const auto outcome = adviseAs("json", scenario("'format': 1", "'goal': {'budget_usd': 1}"));
        QCOMPARE(outcome.status, 1);
        const QJsonDocument json = QJsonDocument::fromJson(outcome.output);
        QVERIFY(json["recommended"].isNull());
        QVERIFY(!json["options"].toArray().isEmpty());
    }

    void aLoaderWithoutADecodingTimeShowsNoCpuLoad() {
        const QByteArray custom =
            adviseAs("text", scenario("'profile': 'resnet50'", "'read_rate_per_gpu': '110 MB/s'")).output;
        QVERIFY(custom.contains("(no decoding counted)"));
        QVERIFY(!custom.contains("(CPU "));
        QVERIFY(adviseAs("text", scenario()).output.contains("(CPU "));
    }

    void theThreeFormatsGiveTheSameFigures() {
        const QJsonValue best = QJsonDocument::fromJson(adviseAs("json", scenario()).output)["options"][0];
        QVERIFY(best.isObject());
        const QList<QByteArray> rows = adviseAs("csv", scenario()).output.split('\n');
        // The name may hold commas, so columns are counted from the bottleneck's.
        const QList<QByteArray> header = rows.at(0).split(',');
        const QList<QByteArray> cells = rows.at(1).split(',');
        const auto shift =
            cells.indexOf(best["bottleneck"].toString().toUtf8()) - header.indexOf("bottleneck");
        const QByteArray& total = cells.at(header.indexOf("total_usd") + shift);
        QCOMPARE(total.toDouble(), best["cost"]["total_usd"].toDouble());
        QCOMPARE(cells.at(header.indexOf("run_seconds") + shift).toDouble(), best["run_seconds"].toDouble());

        const QByteArray text = adviseAs("text", scenario()).output;
        QVERIFY(
            text.simplified().contains("Total " + formatCents(Money::parse(total.toStdString()).value())));
        QVERIFY(text.contains(formatDuration(best["run_seconds"].toDouble() * units::second)));
    }

    void everyExampleGivesARecommendation() {
        for (const Example& example : test::examplesOf(DocumentKind::Training)) {
            const QString id = QString::fromStdString(std::string(example.id));
            const auto outcome = test::runCli(
                {"advise", STOKER_SOURCE_DIR "/resources/examples/" + id + ".stoker", "--format", "json"});
            QVERIFY2(outcome.status == 0, qPrintable(id + ": " + outcome.messages));
            QVERIFY(QJsonDocument::fromJson(outcome.output)["recommended"].isString());
        }
    }

    void aGermanLocaleChangesNothing() {
        const QTemporaryDir locales;
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", locales.filePath("de_DE.UTF-8")}) !=
            0) {
            QSKIP("localedef cannot build a German locale here.");
        }
        QProcessEnvironment german = QProcessEnvironment::systemEnvironment();
        german.insert("LOCPATH", locales.path());
        german.insert("LC_ALL", "de_DE.UTF-8");
        const QByteArray input = scenario("20 TB", "1.5 TB");
        for (const char* format : {"text", "json", "csv"}) {
            const auto outcome = test::runCli({"advise", "-", "--format", format}, input, german);
            QCOMPARE(outcome.status, 0);
            QCOMPARE(outcome.output, adviseAs(format, input).output);
        }
    }
};

STOKER_TEST(AdviseTest)

} // namespace stoker

#include "advise_test.moc"
