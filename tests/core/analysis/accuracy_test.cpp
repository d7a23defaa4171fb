#include "core/analysis/accuracy/refit.h"
#include "core/report/accuracy_report.h"
#include "tests/core/analysis/benchmarks.h"
#include "tests/support/test.h"

#include <set>

namespace stoker {

class AccuracyTest : public QObject {
    Q_OBJECT

    std::vector<BenchmarkCase> cases_;
    std::vector<PredictedCase> predicted_;

    static std::set<std::string> listed(std::string_view key) {
        const auto list = Facts(test::benchmarkCatalog().facts, "").list<std::string>(key);
        return {list.begin(), list.end()};
    }

private slots:
    void initTestCase() {
        cases_ = readBenchmarkCases(test::sourceText("resources/measurements/published.json")).value();
        predicted_ = predictCases(cases_, test::benchmarkCatalog());
    }

    void scoresAreWorkedOutRight() {
        const std::vector<BenchmarkCase> cases{{.measured = 100, .group = "g"},
                                               {.measured = 200, .group = "g"},
                                               {.measured = 110, .group = "g"},
                                               {.measured = 10},
                                               {}};
        const std::vector<PredictedCase> predicted{{&cases.at(0), Prediction{90, 110, 120}},
                                                   {&cases.at(1), Prediction{90, 120, 150}},
                                                   {&cases.at(2), Prediction{120, 132, 140}},
                                                   {&cases.at(3), Prediction{5, 30, 40}},
                                                   {&cases.at(4), Prediction{1, 1, 1}}};
        // The errors are 10, 40, 20 and 200 %. 200 is rightly put above 100, and wrongly below 110.
        const Accuracy accuracy = accuracyOf(predicted);
        QCOMPARE(accuracy.cases, 4);
        QCOMPARE(accuracy.medianError, 0.3);
        QCOMPARE(accuracy.withinTwofold, 0.75);
        QCOMPARE(accuracy.inRange, 0.5);
        QCOMPARE(accuracy.gaps, 2);
        QCOMPARE(accuracy.gapsRankedRight, 1);
    }

    void theTargetsAreMet() {
        const Accuracy complete = accuracyOf(completeAmong(predicted_));
        QVERIFY(complete.cases >= 30);
        QVERIFY(complete.medianError <= 0.15);
        QVERIFY(complete.withinTwofold >= 0.9);
        QVERIFY(complete.inRange >= 0.7 && complete.inRange <= 0.95);
        const Accuracy all = accuracyOf(predicted_);
        QCOMPARE(all.cases, std::ssize(cases_));
        QVERIFY(all.gaps > 0);
        QCOMPARE(all.gapsRankedRight, all.gaps);
    }

    void whatIsCalledCalibratedHasACompleteCase() {
        std::set<std::string> services;
        std::set<std::string> paths;
        for (const PredictedCase& each : completeAmong(predicted_)) {
            services.emplace(each.subject->benchmark->storage.text("service"));
            paths.insert(pathOf(*each.subject->benchmark));
        }
        QCOMPARE(listed("calibration.services"), services);
        QCOMPARE(listed("calibration.paths"), paths);
    }

    void theCatalogueAndThePageAreThoseOfARefit() {
        const Catalog& catalog = test::benchmarkCatalog();
        const Refit fit = refit(cases_, catalog).value();
        QVERIFY(fittedConstants(catalog.facts).size() <= 12);
        for (const Fact& fact : fit.changed) {
            const std::string prefix = fact.key.substr(0, fact.key.find('.'));
            const std::string file =
                test::sourceText(QString::fromStdString("resources/catalog/facts/" + prefix + ".json"));
            QVERIFY2(withNewValue(file, *catalog.facts.find(fact.key), fact).value() == file,
                     (fact.key + " has moved: run stoker-cli refit.").c_str());
        }
        const std::string page = test::sourceText("docs/accuracy.md");
        QVERIFY2(withAccuracyTables(page, predicted_, fit.leftOut, fittedConstants(catalog.facts)) == page,
                 "The page is stale: run stoker-cli refit.");
        QVERIFY(accuracyOf(fit.leftOut).withinTwofold >= 0.9);
    }

    void aRefitFindsAConstantThatIsKnown() {
        // One direct write of 1 MiB to EFS takes its latency of 2.7 ms and its bytes at the rate sought.
        const double measured = 1048576 / (0.0027 + 1048576 / 45e6);
        auto cases = cases_;
        std::erase_if(cases, [](const BenchmarkCase& each) { return each.id != "efs-workshop-write-1"; });
        cases.front().measured = measured;
        const Refit fit = refit(cases, test::benchmarkCatalog()).value();
        COMPARE_WITHIN(Facts(fit.catalog.facts, "").rate("efs.lone_write_rate") / units::MBps, 45, 0.02);
        // Left out, it is predicted from the middle of the range alone.
        QVERIFY(fit.leftOut.front().ratio() < 0.8);
    }
};

STOKER_TEST(AccuracyTest)

} // namespace stoker

#include "accuracy_test.moc"
