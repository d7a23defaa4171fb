#include "core/what_if/break_even.h"
#include "tests/app/cli_process.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

#include <set>

namespace stoker::test {
namespace {

constexpr const char* imagesJob = "{'format': 1, 'dataset': {'size': '20 TB', 'file_size': '110 KB'},"
                                  " 'compute': {'gpu': 'H100', 'gpus': 64},"
                                  " 'training': {'profile': 'resnet50', 'epochs': 90}}";

what_if::Baseline baselineOf(const Scenario& scenario) {
    return orThrow(what_if::Baseline::of(scenario, sharedCatalog(), listPrices()));
}

std::vector<double> stepsOf(std::string_view axis) {
    std::vector<double> steps;
    std::ranges::transform(orThrow(what_if::parseAxis(axis)).values, std::back_inserter(steps),
                           what_if::magnitudeOf);
    return steps;
}

Job jobWith(const Scenario& scenario, std::initializer_list<std::pair<std::string_view, Value>> values) {
    std::vector<what_if::Variation> variations;
    for (const auto& [key, value] : values) {
        variations.push_back({findInput(scenarioInputs(), key), value});
    }
    return orThrow(resolveJob(baselineOf(scenario).with(variations), sharedCatalog(), listPrices()));
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void aMapHasTheCellsOfSeparateAdvices_data() {
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("columns");
        QTest::newRow("size and epochs") << "dataset.size=1TB..1PB:3" << "training.epochs=1..1000:3";
        QTest::newRow("file size and GPUs") << "dataset.file_size=50KB..200MB:2" << "compute.gpus=8..512:3";
        QTest::newRow("prefixes and runs") << "dataset.prefixes=1..64:2" << "usage.runs_per_month=1..8:2";
    }
    void aMapHasTheCellsOfSeparateAdvices() {
        QFETCH(const QString, rows);
        QFETCH(const QString, columns);
        const what_if::Baseline baseline = baselineOf(parsed(imagesJob));
        const what_if::Sweep map =
            orThrow(what_if::sweep(baseline,
                                   {orThrow(what_if::parseAxis(rows.toStdString())),
                                    orThrow(what_if::parseAxis(columns.toStdString()))},
                                   {.threads = 2}));
        for (std::size_t cell = 0; cell < map.cells.size(); ++cell) {
            const training::Advice alone = advised(baseline.with(map.variationsAt(cell)));
            const training::QuickAdvice shared = orThrow(map.cells[cell]);
            QCOMPARE(shared.leader()->id, alone.options.front().id);
            QVERIFY(shared.leader()->total == alone.options.front().total());
        }
    }

    void stepsAreGeometric() {
        QCOMPARE(stepsOf("compute.gpus=8..512:7"), (std::vector<double>{8, 16, 32, 64, 128, 256, 512}));
        QCOMPARE(stepsOf("dataset.size=1 PB..1tb:4"), (std::vector{1e15, 1e14, 1e13, 1e12}));
        QCOMPARE(stepsOf("goal.deadline=0.5h..2 h:3"), (std::vector<double>{1800, 3600, 7200}));
        QCOMPARE(stepsOf("compute.gpus=1..3:9"), (std::vector<double>{1, 2, 3}));
        QCOMPARE(stepsOf("network.other_zone_share=0..1:5"), (std::vector<double>{0, 0.25, 0.5, 0.75, 1}));
    }

    void badAxesNameTheRemedy_data() {
        QTest::addColumn<QString>("axis");
        QTest::addColumn<QString>("words");
        QTest::newRow("no steps") << "compute.gpus=8..512" << "KEY=FROM..TO:STEPS";
        QTest::newRow("no range") << "compute.gpus" << "KEY=FROM..TO:STEPS";
        QTest::newRow("misspelt") << "compute.gpuss=1..2:2" << "compute.gpus";
        QTest::newRow("text") << "region=1..2:2" << "not a number";
        QTest::newRow("no unit") << "dataset.size=1..2:2" << "unit";
        QTest::newRow("too many") << "compute.gpus=1..2:100000" << "256";
        QTest::newRow("one step") << "compute.gpus=1..2:1" << "2 or more";
        QTest::newRow("beyond the limit") << "compute.gpus=1..1e7:3" << "1,000,000";
    }
    void badAxesNameTheRemedy() {
        QFETCH(const QString, axis);
        QFETCH(const QString, words);
        const auto read = what_if::parseAxis(axis.toStdString());
        QVERIFY(!read);
        QVERIFY2(mentions(read.error().text(), words.toStdString()), read.error().text().c_str());
    }

    void aStepIsTheAdviceForThatValue() {
        Scenario scenario = parsed(imagesJob);
        const what_if::Sweep swept = orThrow(
            what_if::sweep(baselineOf(scenario), {orThrow(what_if::parseAxis("compute.gpus=8..512:3"))}));
        for (const auto& [cell, gpus] : {std::pair(0, 8.0), {1, 64.0}, {2, 512.0}}) {
            scenario.values.set("compute.gpus", gpus);
            const training::Advice advice = advised(scenario);
            const training::QuickAdvice& outcome = swept.cells.at(cell).value();
            QCOMPARE(outcome.winner()->id, advice.recommended.value());
            std::set<std::string> services;
            for (const training::OptionSummary& each : outcome.options) {
                QVERIFY(each.total == optionNamed(advice, each.id).cost.totals.value().total);
                QVERIFY(services.insert(each.layout.storage.service).second);
            }
            QVERIFY(services.contains("fsx_lustre") && services.contains("efs"));
        }
    }

    void aMeanFileSizeKeepsTheShape() {
        Scenario scenario = parsed(imagesJob);
        scenario.values.erase("dataset.size");
        scenario.values.set("dataset.file_size",
                            std::vector<SizeBin>{{900, 9 * units::MB}, {100, 91 * units::MB}});
        const SizeHistogram larger = jobWith(scenario, {{"dataset.file_size", units::MB}}).dataset.files;
        COMPARE_WITHIN(larger.bytes() / units::MB, 100, 1e-9);
        COMPARE_WITHIN(larger.bins().front().meanSize() / units::KB, 100, 1e-9);
        COMPARE_WITHIN(larger.bins().back().meanSize() / units::KB, 9100, 1e-9);
    }

    void twoOfSizeAndFilesBothHold() {
        Scenario binned = parsed(imagesJob);
        binned.values.erase("dataset.size");
        binned.values.set("dataset.file_size", std::vector<SizeBin>{{9, units::MB}, {1, units::GB}});
        for (const Scenario& scenario : {parsed(imagesJob), binned}) {
            for (const Job& job :
                 {jobWith(scenario, {{"dataset.size", units::TB}, {"dataset.files", 1e6}}),
                  jobWith(scenario, {{"dataset.files", 1e6}, {"dataset.file_size", units::MB}})}) {
                COMPARE_WITHIN(job.dataset.files.files(), 1e6, 1e-9);
                COMPARE_WITHIN(job.dataset.files.bytes() / units::TB, 1, 1e-9);
            }
        }
    }

    void aRateKeepsTheAssumedWorkload() {
        Scenario scenario = parsed(imagesJob);
        scenario.values.erase("training.profile");
        QCOMPARE(jobWith(scenario, {{"training.samples_per_second_per_gpu", 500.0}}).training.profile,
                 "resnet50");
    }

    void aLayoutThatIsOutgrownDropsOut() {
        Scenario scenario = parsed(imagesJob);
        scenario.layouts =
            parsed("{'format': 1, 'layouts': [{'id': 'small', 'storage': {'service': 'fsx_lustre',"
                   " 'capacity': '4800 GiB'}}]}")
                .layouts;
        const what_if::Sweep swept = orThrow(
            what_if::sweep(baselineOf(scenario), {orThrow(what_if::parseAxis("dataset.size=1TB..1PB:2"))}));
        QVERIFY(swept.cells.front()->unfit.empty());
        QCOMPARE(swept.cells.back()->unfit, std::vector<std::string>{"small"});
        QVERIFY(swept.cells.back()->winner() != nullptr);
    }

    void aMapIsTheSameOnAnyThreadsAndFillsCoarseFirst() {
        const what_if::Baseline baseline = baselineOf(parsed(imagesJob));
        const std::vector axes{orThrow(what_if::parseAxis("dataset.size=10GB..1PB:3")),
                               orThrow(what_if::parseAxis("compute.gpus=8..512:3"))};
        std::vector<std::size_t> order;
        const what_if::Sweep alone = orThrow(what_if::sweep(
            baseline, axes, {}, [&](std::size_t cell, const auto& /*outcome*/) { order.push_back(cell); }));
        const what_if::Sweep together = orThrow(what_if::sweep(baseline, axes, {.threads = 4}));
        QCOMPARE(order, (std::vector<std::size_t>{0, 2, 6, 8, 1, 3, 4, 5, 7}));
        for (const std::size_t cell : order) {
            QCOMPARE(together.cells[cell]->winner()->id, alone.cells[cell]->winner()->id);
            QVERIFY(together.cells[cell]->winner()->total == alone.cells[cell]->winner()->total);
        }
        QVERIFY(alone.variationsAt(5).front().value != Value(10 * units::GB));
        QVERIFY(alone.variationsAt(5).back().value == Value(512.0));
    }

    void cancellingStopsTheWork() {
        std::size_t done = 0;
        const what_if::Parallelism parallelism{
            .cancelled = [&] { return done == 2; },
            .progress = [&](std::size_t count, std::size_t /*all*/) { done = count; }};
        QVERIFY(what_if::sweep(baselineOf(parsed(imagesJob)),
                               {orThrow(what_if::parseAxis("training.epochs=1..100:50"))}, parallelism));
        QCOMPARE(done, 2U);
    }

    /// 20 TB of 110 KB samples at 1,000 a second on each of 64 GPUs compute for 2,841 s an epoch, so 12.67
    /// epochs fill a deadline of 10 h.
    void aBreakEvenLiesWhereArithmeticPutsIt() {
        Scenario scenario = parsed(imagesJob);
        scenario.values.set("training.samples_per_second_per_gpu", 1000.0);
        scenario.values.set("goal.deadline", 10 * units::hour);
        const what_if::Baseline baseline = baselineOf(scenario);
        const auto spans = what_if::winningSpansOf(
            baseline,
            orThrow(what_if::sweep(baseline, {orThrow(what_if::parseAxis("training.epochs=100..10:2"))})));
        QVERIFY(!spans.front().from && !spans.front().approach.empty());
        COMPARE_WITHIN(what_if::magnitudeOf(spans.back().from.value()), 12.67, 0.015);
        QVERIFY2(spans.back().sentence.starts_with("Nothing meets the goal above 12."),
                 spans.back().sentence.c_str());
    }

    void theUsualBreakEvensHoldAtTheFiguresThatTheyName() {
        const what_if::Baseline baseline = baselineOf(parsed(imagesJob));
        int checked = 0;
        for (const what_if::BreakEvens& each : what_if::usualBreakEvens(baseline, {.threads = 2})) {
            for (const what_if::WinningSpan& span : each.spans) {
                const what_if::Variation variation{each.input, span.from.value_or(each.examined.low)};
                const std::string winner =
                    baseline.quickAdviceWith({&variation, 1}, training::Interest::Leader)->winner()->approach;
                QVERIFY(winner == span.approach || winner == span.approach + " + NVMe");
                checked += span.from ? 1 : 0;
            }
        }
        QVERIFY(checked >= 2);
    }

    void theCommandPrintsTheSameCells() {
        const QTemporaryDir store;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("STOKER_DATA_DIR", store.path());
        const QByteArray file = QByteArray(imagesJob).replace('\'', '"');
        const auto run = [&](const QStringList& more) {
            return runCli(QStringList{"sweep", "-"} + more, file, environment);
        };
        const training::Advice advice = advised(parsed(imagesJob));

        const CliOutcome json = run({"--vary", "compute.gpus=8..64:2", "--format", "json"});
        QCOMPARE(json.status, 0);
        const QJsonValue point = QJsonDocument::fromJson(json.output)["points"][1];
        QCOMPARE(point["values"]["compute.gpus"].toInt(), 64);
        QCOMPARE(point["recommended"].toString().toStdString(), advice.recommended.value());
        QCOMPARE(point["options"][0]["total_usd"].toDouble(), advice.options[0].cost.totals->total.dollars());

        const CliOutcome csv = run({"--vary", "compute.gpus=8..64:2", "--vary", "training.epochs=1..90:2"});
        const QByteArrayList rows = csv.output.trimmed().split('\n');
        QCOMPARE(rows.size(), 5);
        QVERIFY(rows.back().startsWith("64,90," + QByteArray::fromStdString(*advice.recommended)));

        QCOMPARE(run({}).status, 2);
        QCOMPARE(run({"--vary", "training.epochs=1..2:2", "--vary", "training.compute_time=1h..2h:2"}).status,
                 2);
        QCOMPARE(run({"--vary", "goal.deadline=1s..2s:2"}).status, 1);
    }
};

STOKER_TEST(SweepTest)

} // namespace stoker::test

#include "sweep_test.moc"
