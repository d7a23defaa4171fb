#include "core/io/files.h"
#include "core/report/training/advice_report.h"
#include "core/training/advise.h"
#include "tests/accuracy/accuracy_report.h"
#include "tests/accuracy/constants.h"
#include "tests/accuracy/fact_values.h"
#include "tests/core/providers/benchmarks/benchmarks.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <fmt/format.h>

#include <set>

namespace stoker::accuracy {

class AccuracyTest : public QObject {
    Q_OBJECT

    std::vector<Measurement> measurements_;
    Refit fit_;

    [[nodiscard]] const Measurement& named(std::string_view id) const {
        return *std::ranges::find(measurements_, id, &Measurement::id);
    }

private slots:
    void initTestCase() {
        measurements_ = readMeasurements(STOKER_SOURCE_DIR "/resources/measurements", test::sharedCatalog(),
                                         test::listPrices())
                            .value();
        fit_ = refit(measurements_, test::sharedCatalog(), test::listPrices());
    }

    void scoresAreWorkedOutRight() {
        const std::vector<benchmarks::BenchmarkCase> cases{{.measured = 100, .group = "g"},
                                                           {.measured = 200, .group = "g"},
                                                           {.measured = 110, .group = "g"},
                                                           {.measured = 10},
                                                           {}};
        const std::vector<benchmarks::PredictedCase> predicted{
            {&cases.at(0), benchmarks::Prediction{90, 110, 120}},
            {&cases.at(1), benchmarks::Prediction{90, 120, 150}},
            {&cases.at(2), benchmarks::Prediction{120, 132, 140}},
            {&cases.at(3), benchmarks::Prediction{5, 30, 40}},
            {&cases.at(4), benchmarks::Prediction{1, 1, 1}}};
        // The errors are 10, 40, 20 and 200 %. 200 is rightly put above 100, and wrongly below 110.
        const benchmarks::Accuracy accuracy = benchmarks::accuracyOf(predicted);
        QCOMPARE(accuracy.cases, 4);
        QCOMPARE(accuracy.medianError, 0.3);
        QCOMPARE(accuracy.withinTwofold, 0.75);
        QCOMPARE(accuracy.inRange, 0.5);
        QCOMPARE(accuracy.gaps, 2);
        QCOMPARE(accuracy.gapsRankedRight, 1);
    }

    /// The targets are for cases that the fit has not seen.
    void theTargetsAreMet() {
        const Summary runs = summaryOf(fit_.leftOut, {Set::Runs});
        QVERIFY(runs.accuracy.cases >= 30);
        QVERIFY(runs.accuracy.medianError <= 0.15 && runs.accuracy.withinTwofold >= 0.85);
        const Summary allRuns = summaryOf(fit_.leftOut, {Set::Runs, Set::MoreRuns});
        QVERIFY(allRuns.accuracy.inRange >= 0.7 && allRuns.accuracy.inRange <= 0.9);
        QVERIFY(allRuns.tooFast <= 2.0 / 3);

        const Summary benchmarks = summaryOf(fit_.leftOut, {Set::CompleteBenchmarks});
        QVERIFY(benchmarks.accuracy.cases >= 44);
        QVERIFY(benchmarks.accuracy.medianError <= 0.12 && benchmarks.accuracy.withinTwofold >= 0.9);
        QVERIFY(benchmarks.accuracy.inRange >= 0.7 && benchmarks.accuracy.inRange <= 0.95);

        const Summary lab = summaryOf(fit_.leftOut, {Set::Lab});
        QVERIFY(lab.accuracy.cases >= 20 && lab.accuracy.medianError <= 0.1);
    }

    void storageIsRankedAsItWasMeasured() {
        const auto cases =
            benchmarks::readBenchmarkCases(test::sourceText("resources/measurements/published.json")).value();
        const benchmarks::Accuracy all =
            benchmarks::accuracyOf(benchmarks::predictCases(cases, test::sharedCatalog()));
        QCOMPARE(all.cases, std::ssize(cases));
        QVERIFY(all.gaps > 0);
        QCOMPARE(all.gapsRankedRight, all.gaps);
    }

    void whatIsScoredIsWhatAdviseReports() {
        for (const char* id : {"mlperf2-oracle-cosmoflow", "torchsnapshot-lustre-torch-save",
                               "mlperf2-oracle-8b-restore", "cydal-mountpoint-cache-third-epoch"}) {
            const auto& run = std::get<MeasuredRun>(named(id).subject);
            const auto advice = nlohmann::json::parse(report::adviceJson(test::advised(run.scenario)));
            const auto option = *std::ranges::find_if(
                advice.at("options"), [](const auto& each) { return each.at("id") == "measured"; });
            const benchmarks::Comparison scored =
                outcomeOf(named(id), test::sharedCatalog(), test::listPrices()).comparison;
            const std::string figure(nameOf(run.figure));
            COMPARE_WITHIN(option.at(figure).get<double>(), scored.likely, 1e-6);
            COMPARE_WITHIN(option.at("ranges").at(figure).at(0).get<double>(), scored.range.low, 1e-6);
            COMPARE_WITHIN(option.at("ranges").at(figure).at(1).get<double>(), scored.range.high, 1e-6);
        }
    }

    void everyFittedConstantReachesTheAdvice() {
        std::set<const Fact*> used;
        for (const char* layout :
             {"'storage': {'service': 's3'}, 'client': 'sdk', 'checkpoint_mode': 'async'",
              "'storage': {'service': 's3_express'}, 'client': 'mountpoint'", "'storage': {'service': 'efs'}",
              "'storage': {'service': 'fsx_ontap'}",
              "'storage': {'service': 'fsx_lustre'}, 'client': 'lustre'",
              "'storage': {'service': 'fsx_lustre', 'efa': true}, 'client': 'lustre_efa'"}) {
            for (const char* writers : {"all", "one_process"}) {
                const std::string text =
                    fmt::format("{{'format': 1, 'dataset': {{'size': '1 TB', 'file_size': '2 MB'}}, "
                                "'compute': {{'instance': 'p5.48xlarge'}}, 'training': "
                                "{{'samples_per_second_per_gpu': 100, 'batch_size': 8}}, 'checkpoint': "
                                "{{'size': '10 GB', 'writers': '{}'}}, 'layouts': [{{{}}}]}}",
                                writers, layout);
                const Job job =
                    resolveJob(test::parsed(text), test::sharedCatalog(), test::listPrices()).value();
                const training::Context context(job, test::sharedCatalog(), test::listPrices(),
                                                Estimate::Likely, &used);
                QVERIFY2(training::evaluate(context, job.layouts.front()), layout);
            }
        }
        for (const Fact* fact : fittedConstants(test::sharedCatalog().facts)) {
            QVERIFY2(used.contains(fact), fact->key.c_str());
        }
    }

    void theCatalogueAndThePageAreThoseOfARefit() {

        for (const Fact& fact : fit_.changed) {
            const std::string file = readFile(fileOfFact(STOKER_SOURCE_DIR, fact), units::MB).value();
            QVERIFY2(withNewValue(file, *test::sharedCatalog().facts.find(fact.key), fact).value() == file,
                     (fact.key + " has moved: run ./dev refit.").c_str());
        }
        Refit asStored = fit_;
        asStored.catalog = test::sharedCatalog();
        const std::string page = test::sourceText("docs/accuracy.md");
        QVERIFY2(withAccuracyTables(page, asStored) == page, "The page is stale: run ./dev refit.");
    }

    void aRefitFindsAConstantThatIsKnown() {
        // One direct write of 1 MiB to EFS takes its latency of 2.7 ms and its bytes at the rate sought.
        std::vector<Measurement> one{named("efs-workshop-write-1")};
        one.front().value = 1048576 / (0.0027 + 1048576 / 45e6);
        const Refit fit = refit(one, test::sharedCatalog(), test::listPrices());
        COMPARE_WITHIN(Facts(fit.catalog.facts, "").rate("efs.lone_write_rate") / units::MBps, 45, 0.03);
        // Left out, it is predicted from the middle of the range alone.
        QVERIFY(fit.leftOut.front().outcome.comparison.ratio() < 0.8);
    }

    void theProfilesRangesHoldMostPublishedRates() {
        const auto reports = nlohmann::json::parse(test::sourceText("resources/measurements/gpu_rates.json"));
        const Catalog& catalog = test::sharedCatalog();
        std::set<std::string> checked;
        double inside = 0;
        for (const auto& report : reports) {
            const Profile& profile = *catalog.profile(report.at("profile").get<std::string>());
            const Accelerator& gpu = *catalog.accelerator(report.at("gpu").get<std::string>());
            const auto& model = profile.languageModel;
            const Frequency assumed = model ? model->tokensOn(gpu) / model->tokensPerSample
                                            : catalog.rateOf(profile, gpu)->samples();
            const double factor = report.at("samples_per_second").get<double>() * units::perSecond / assumed;
            inside += factor >= profile.rateFactors.low && factor <= profile.rateFactors.high ? 1 : 0;
            checked.insert(profile.id);
        }
        QVERIFY(inside >= 0.8 * static_cast<double>(reports.size()));
        // All but "custom".
        QCOMPARE(checked.size(), catalog.profiles.size() - 1);
    }
};

STOKER_TEST(AccuracyTest)

} // namespace stoker::accuracy

#include "accuracy_test.moc"
