#include "core/training/quick_advice.h"
#include "core/training/search/search.h"
#include "core/training/simulation/evaluation.h"
#include "tests/core/training/random_scenario.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <set>

namespace stoker::test {
namespace {

bool isOneOf(double value, std::initializer_list<double> legal) {
    return std::ranges::any_of(legal, [=](double each) { return std::abs(value - each) < 1e-6; });
}

// AWS's rules for what can be ordered, written out again apart from the catalogue.

bool isLegalLustre(const Values& settings, double gibibytes, double mbps) {
    const double perTib = settings.get<double>("throughput_per_tib").value_or(0);
    const auto multipleOf = [=](double step) { return gibibytes > 0 && std::fmod(gibibytes, step) == 0; };
    const double metadata = settings.get<double>("metadata_iops").value_or(1500);
    if (!isOneOf(metadata, {1500, 3000, 6000}) && (std::fmod(metadata, 12000) != 0 || metadata > 192000)) {
        return false;
    }
    if (settings.text("storage_type") == "INTELLIGENT_TIERING") {
        return gibibytes == 0 && (isOneOf(mbps, {1000, 2000}) || std::fmod(mbps, 4000) == 0);
    }
    if (settings.text("storage_type") == "HDD") {
        return (perTib == 12 && multipleOf(6000)) || (perTib == 40 && multipleOf(1800));
    }
    if (settings.flag("efa")) {
        return isOneOf(perTib, {125, 250, 500, 1000}) && multipleOf(4800000 / perTib);
    }
    const std::string_view type = settings.text("deployment");
    const bool legalTier = (type == "SCRATCH_2" && perTib == 0) ||
                           (type == "PERSISTENT_1" && isOneOf(perTib, {50, 100, 200})) ||
                           (type == "PERSISTENT_2" && isOneOf(perTib, {125, 250, 500, 1000}));
    return legalTier && gibibytes <= 1200000 && (gibibytes == 1200 || multipleOf(2400));
}

bool isLegalOntap(const Values& settings, double gibibytes, double mbps) {
    const double pairs = settings.at<double>("ha_pairs");
    const double each = mbps / pairs;
    const std::string_view type = settings.text("deployment");
    if (type.ends_with('1')) {
        return pairs == 1 && isOneOf(each, {128, 256, 512, 1024, 2048, 4096}) && gibibytes >= 1024 &&
               gibibytes <= 196608;
    }
    const bool legalRate = isOneOf(each, {1536, 3072, 6144}) || (pairs == 1 && isOneOf(each, {384, 768})) ||
                           (type.ends_with('3') && isOneOf(each, {12288, 18432}));
    return legalRate && pairs <= (type.starts_with("MULTI") ? 1 : 12) && gibibytes >= 1024 * pairs &&
           gibibytes <= std::min(524288 * pairs, 1048576.0);
}

bool isLegalVolume(const Values& settings, double gibibytes) {
    const double iops = settings.at<double>("iops");
    if (settings.text("deployment") == "io2") {
        return gibibytes >= 4 && gibibytes <= 65536 && iops >= 100 &&
               iops <= std::min(256000.0, 1000 * gibibytes) && !settings.has("throughput");
    }
    const double mibps = settings.at<ByteRate>("throughput") / units::MiBps;
    return gibibytes <= 65536 && iops >= 3000 && iops <= std::clamp(500 * gibibytes, 3000.0, 80000.0) &&
           mibps >= 125 && mibps <= std::min(2000.0, iops / 4);
}

bool canBeOrdered(const Storage& storage) {
    const Values& settings = storage.settings;
    const double gibibytes = settings.get<Bytes>("capacity").value_or(Bytes{}) / units::GiB;
    const ByteRate throughput = settings.get<ByteRate>("throughput").value_or(ByteRate{});
    const double mbps = throughput / units::MBps;
    const auto hasNoSize = [&] { return gibibytes == 0 && mbps == 0; };
    const auto isAsDescribed = [] { return true; };
    // A service of AWS's that is missing here fails the test. every_provider_test has the others.
    const std::map<std::string, std::function<bool()>> rules{
        {"s3", hasNoSize},
        {"s3_express", hasNoSize},
        {"s3_files", [&] { return hasNoSize() && settings.at<Bytes>("import_below") <= units::MiB; }},
        {"ontap", isAsDescribed},
        {"custom", isAsDescribed},
        {"fsx_lustre", [&] { return isLegalLustre(settings, gibibytes, mbps); }},
        {"fsx_ontap", [&] { return isLegalOntap(settings, gibibytes, mbps); }},
        {"ebs", [&] { return isLegalVolume(settings, gibibytes); }},
        {"file_cache", [&] { return gibibytes == 1200 || std::fmod(gibibytes, 2400) == 0; }},
        {"efs",
         [&] {
             return settings.text("throughput_mode") == "provisioned"
                        ? throughput >= units::MiBps && throughput <= 3414 * units::MiBps
                        : mbps == 0;
         }},
        {"fsx_windows",
         [&] {
             return gibibytes >= 32 && gibibytes <= 65536 &&
                    isOneOf(mbps, {32, 64, 128, 256, 512, 1024, 2048, 4608, 6144, 9216, 12288});
         }},
        {"fsx_openzfs", [&] {
             return gibibytes <= 524288 &&
                    (settings.text("deployment") == "SINGLE_AZ_1"
                         ? isOneOf(mbps, {64, 128, 256, 512, 1024, 2048, 3072, 4096})
                         : isOneOf(mbps, {160, 320, 640, 1280, 2560, 3840, 5120, 7680, 10240}));
         }}};
    return std::ranges::all_of(providers().front()->services,
                               [&](const ServiceInfo* each) {
                                   return each->isSelfManaged || rules.contains(std::string(each->id));
                               }) &&
           gibibytes == std::floor(gibibytes) && rules.at(storage.service)();
}

std::vector<double> everyFigureOf(const training::Option& option) {
    const training::RunFigures& run = option.figures;
    std::vector<double> figures{run.gpuUtilization, run.hitRatio, run.readRate / units::MBps,
                                run.readFromStorage / units::GB, option.cost.billedMonths};
    for (const Duration time :
         {run.run, option.ranges.run.low, option.ranges.elapsed.high, run.elapsed, run.preparation,
          run.startup, run.firstEpoch, run.lastEpoch, run.latencyP50, run.latencyP99, run.checkpointPause}) {
        figures.push_back(time / units::second);
    }
    for (const Phase& phase : option.phases) {
        figures.insert(figures.end(), {phase.duration / units::second, phase.rate / units::MBps,
                                       phase.hitRatio, phase.epochs});
    }
    for (const CostLine& line : option.cost.lines) {
        figures.insert(figures.end(), {line.quantity, line.amount.value_or(Money{}).dollars()});
    }
    for (const ResourceUse& use : option.resources) {
        figures.push_back(use.utilization);
    }
    for (const Finding& finding : option.findings) {
        // These depend on the option's place, or on whose it is.
        if (finding.code == "close_call" || finding.code == "mount_cannot_rename" ||
            finding.code == "file_too_large") {
            continue;
        }
        figures.insert(figures.end(), {finding.moneyAtStake.value_or(Money{}).dollars(),
                                       finding.timeAtStake.value_or(Duration{}) / units::second});
    }
    return figures;
}

std::vector<std::string> idsOf(const training::Advice& advice) {
    std::vector<std::string> ids;
    std::ranges::transform(advice.options, std::back_inserter(ids), &training::Option::id);
    return ids;
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

    /// STOKER_SEEDS draws more scenarios than the quick default.
    static void addSeeds(int usual) {
        QTest::addColumn<quint32>("seed");
        for (int seed = 1; seed <= std::max(usual, qEnvironmentVariableIntValue("STOKER_SEEDS")); ++seed) {
            QTest::addRow("seed %d", seed) << static_cast<quint32>(seed);
        }
    }

    static void checkSums(const training::Option& option) {
        CostTotals sums;
        bool priced = true;
        for (const CostLine& line : option.cost.lines) {
            priced = priced && line.unitPrice;
            // In plain doubles, which owe nothing to the decimal arithmetic that made the amount.
            const double price = line.unitPrice.value_or(Money{}).dollars();
            const double product = price * line.quantity;
            // That arithmetic keeps ten places of the quantity and of the amount.
            QVERIFY(std::abs(line.amount.value_or(Money{}).dollars() - product) <=
                    1e-10 * (1 + price) + product * 1e-12);
            *std::array{&sums.run, &sums.month, &sums.once}.at(static_cast<std::size_t>(line.per)) +=
                line.amount.value_or(Money{});
        }
        QCOMPARE(option.cost.totals.has_value(), priced);
        if (priced) {
            const CostTotals& totals = *option.cost.totals;
            QVERIFY(totals.run == sums.run && totals.month == sums.month && totals.once == sums.once);
            COMPARE_WITHIN(totals.total.dollars(),
                           sums.once.dollars() + option.cost.billedMonths * sums.month.dollars() +
                               option.cost.runs * sums.run.dollars(),
                           1e-9);
        }
        Duration elapsed;
        for (const Phase& phase : option.phases) {
            elapsed += phase.duration;
        }
        QCOMPARE(elapsed, option.figures.elapsed);
    }

private slots:
    void figuresAreSoundAndAddUp_data() { addSeeds(40); }
    void figuresAreSoundAndAddUp() {
        QFETCH(const quint32, seed);
        const training::Advice advice = advised(randomScenario(seed));
        QVERIFY(!advice.headline.empty());
        for (const training::Option& option : advice.options) {
            QVERIFY2(std::ranges::all_of(everyFigureOf(option),
                                         [](double figure) { return std::isfinite(figure) && figure >= 0; }),
                     option.name.c_str());
            const training::RunFigures& run = option.figures;
            QVERIFY(run.gpuUtilization <= 1 && run.latencyP50 <= run.latencyP99 && run.run <= run.elapsed);
            const auto holds = [](const auto& range, auto value) {
                return range.low <= value && value <= range.high;
            };
            const training::Ranges& ranges = option.ranges;
            QVERIFY(holds(ranges.run, run.run) && holds(ranges.elapsed, run.elapsed) &&
                    holds(ranges.lastEpoch, run.lastEpoch));
            QVERIFY(holds(ranges.readRate, run.readRate) && holds(ranges.gpuUtilization, run.gpuUtilization));
            QVERIFY(!option.cost.totals || holds(ranges.total, option.cost.totals->total));
            checkSums(option);
        }
    }

    void anOptionPastedIntoTheLayoutsGivesTheSameFigures_data() { addSeeds(20); }
    void anOptionPastedIntoTheLayoutsGivesTheSameFigures() {
        QFETCH(const quint32, seed);
        Scenario scenario = randomScenario(seed);
        const training::Advice found = advised(scenario);
        for (const training::Option& option : found.options) {
            scenario.layouts.emplace_back(option.layout).id = option.id;
        }
        const training::Advice pasted =
            ownLayouts(orThrow(readScenario(writeScenario(scenario, serviceInputs()), serviceInputs())));
        for (const training::Option& option : found.options) {
            const training::Option& again = optionNamed(pasted, option.id);
            QCOMPARE(again.layout.storage, option.layout.storage);
            QCOMPARE(everyFigureOf(again), everyFigureOf(option));
        }
    }

    void pruningChangesNoOptionAndEveryCandidateCanBeOrdered_data() { addSeeds(30); }
    void pruningChangesNoOptionAndEveryCandidateCanBeOrdered() {
        QFETCH(const quint32, seed);
        const Scenario scenario = randomScenario(seed);
        const training::Advice pruned = advised(scenario);
        const training::Advice exhaustive = advised(scenario, Search::Exhaustive);
        QCOMPARE(idsOf(pruned), idsOf(exhaustive));
        QCOMPARE(pruned.recommended, exhaustive.recommended);
        const training::QuickAdvice quick = orThrow(
            training::quickAdviceFor(scenario, sharedCatalog(), listPrices(), training::Interest::Leader));
        QCOMPARE(quick.leader() != nullptr ? quick.leader()->id : "",
                 exhaustive.options.empty() ? "" : exhaustive.options.front().id);

        const training::Context context(pruned.job, sharedCatalog(), listPrices());
        const training::SearchResult searched =
            orThrow(training::searchLayouts(context, training::RankingRules(context), {}, training::Keep::All,
                                            *std::make_unique<training::SizingMemory>()));
        constexpr std::size_t checkEvery = 97;
        for (std::size_t index = 0; index < searched.candidates.size(); ++index) {
            const training::ScoredLayout& candidate = searched.candidates[index];
            QVERIFY2(canBeOrdered(candidate.layout.storage),
                     writeScenario({.layouts = {candidate.layout}}, serviceInputs()).c_str());
            // The search shares work between layouts; on its own, each must come to the same.
            if (index % checkEvery == 0) {
                const auto alone = orThrow(training::evaluate(context, candidate.layout));
                QCOMPARE(alone->layout(), candidate.layout);
                QCOMPARE(alone->score().total, candidate.score.total);
            }
        }
    }

    void pruningChangesNoOptionOnAnUnusualHome_data() { addSeeds(9); }
    void pruningChangesNoOptionOnAnUnusualHome() {
        QFETCH(const quint32, seed);
        Scenario scenario = randomScenario(seed);
        const std::string home = std::array{"ebs", "s3_files", "custom"}.at(seed % 3);
        scenario.values.set("dataset.home", home);
        scenario.values.set("dataset.size", units::TB * 3);
        scenario.values.erase("usage.runs_per_month");
        scenario.values.erase("usage.months");
        if (home == "custom") {
            scenario.layouts = {{.current = true,
                                 .storage = {home,
                                             {{"kind", std::string("nfs")},
                                              {"throughput", 5000 * units::MBps},
                                              {"usd_per_month", Money::fromDollars(900)}}}}};
            scenario.values.erase("dataset.region");
        }
        const training::Advice pruned = advised(scenario);
        QVERIFY(!pruned.options.empty());
        QCOMPARE(idsOf(pruned), idsOf(advised(scenario, Search::Exhaustive)));
        for (const training::Option& option : pruned.options) {
            checkSums(option);
        }
    }

    void todaysLayoutPrunesNothingThatShouldBeShown_data() { addSeeds(12); }
    void todaysLayoutPrunesNothingThatShouldBeShown() {
        QFETCH(const quint32, seed);
        Scenario scenario = randomScenario(seed);
        scenario.values.set("dataset.file_size", 110 * units::KB);
        scenario.values.erase("dataset.request_size");
        scenario.values.erase("goal.may_repack");
        scenario.values.erase("usage.runs_per_month");
        scenario.values.erase("usage.months");
        for (const training::Option& option : advised(scenario).options) {
            if (scenario.layouts.empty() && option.layout.sharded) {
                scenario.layouts.emplace_back(option.layout).current = true;
            }
        }
        QCOMPARE(idsOf(advised(scenario)), idsOf(advised(scenario, Search::Exhaustive)));
    }

    void aLayoutThatSageMakerCannotMountIsNeverRecommended() {
        const training::Advice advice =
            advised(parsed("{'dataset': {'size': '1 TB', 'file_size': '100 MB'}, 'training': {'epochs': 2},"
                           " 'compute': {'instance': 'p5.48xlarge', 'platform': 'sagemaker'}, 'layouts': ["
                           "  {'id': 'fuse', 'storage': {'service': 's3'}, 'client': 'mountpoint'},"
                           "  {'id': 'nfs', 'storage': {'service': 'fsx_ontap'}}, {'id': 'efs', 'storage': "
                           "{'service': 'efs'}}]}"));
        for (const char* id : {"fuse", "nfs"}) {
            QVERIFY(!optionNamed(advice, id).advisable);
            QCOMPARE(optionNamed(advice, id).findings.front().code, "not_on_sagemaker");
        }
        QVERIFY(optionNamed(advice, "efs").advisable);
    }

    void moreOfOneResourceNeverLowersThroughput_data() { addSeeds(30); }
    void moreOfOneResourceNeverLowersThroughput() {
        QFETCH(const quint32, seed);
        Dice dice(seed);
        Scenario scenario = parsed("{'format': 1, 'dataset': {'size': '1 TB'}, 'compute': {'instance': "
                                   "'p5.48xlarge'}, 'training': {'epochs': 2}}");
        scenario.values.set("dataset.file_size", units::KB * std::round(dice.logUniform(8, 1e6)));
        scenario.values.set("compute.gpus", 8 * std::round(dice.logUniform(1, 64)));
        scenario.values.set("training.read_rate_per_gpu", units::MBps * dice.logUniform(50, 5000));
        scenario.values.set("training.workers_per_gpu", std::round(dice.logUniform(1, 16)));
        const auto isRising = [&](const Storage& base, std::string_view key,
                                  const std::vector<Value>& steps) {
            ByteRate before;
            return std::ranges::all_of(steps, [&](const Value& step) {
                Scenario changed = scenario;
                Layout layout{.storage = base, .cache = Cache::None};
                (key.find('.') == std::string_view::npos ? layout.storage.settings : changed.values)
                    .set(key, step);
                const Job job = orThrow(resolveJob(changed, sharedCatalog(), listPrices()));
                const training::Context context(job, sharedCatalog(), listPrices());
                const ByteRate rate =
                    job.dataset.files.bytes() /
                    orThrow(training::evaluate(context, layout))->run().timeline.lastEpoch();
                return rate >= std::exchange(before, rate) * (1 - 1e-9);
            });
        };
        const std::string persistent = "PERSISTENT_2";
        const Storage lustre{
            "fsx_lustre",
            {{"deployment", persistent}, {"capacity", 4800 * units::GiB}, {"throughput_per_tib", 250.0}}};
        const Storage ontap{
            "fsx_ontap",
            {{"ha_pairs", 1.0}, {"capacity", 4096 * units::GiB}, {"throughput", 1536 * units::MBps}}};
        const Storage efs{"efs", {{"throughput", 200 * units::MiBps}}};
        QVERIFY(isRising(lustre, "capacity",
                         {1200 * units::GiB, 2400 * units::GiB, 9600 * units::GiB, 96000 * units::GiB}));
        QVERIFY(isRising(lustre, "throughput_per_tib", {125.0, 250.0, 500.0, 1000.0}));
        QVERIFY(isRising(lustre, "metadata_iops", {6000.0, 12000.0, 48000.0}));
        QVERIFY(isRising(ontap, "throughput",
                         {384 * units::MBps, 768 * units::MBps, 3072 * units::MBps, 6144 * units::MBps}));
        QVERIFY(isRising(ontap, "iops", {13000.0, 40000.0, 200000.0}));
        QVERIFY(isRising(efs, "throughput", {200 * units::MiBps, 500 * units::MiBps, 3000 * units::MiBps}));
        QVERIFY(isRising({"s3"}, "dataset.prefixes", {1.0, 2.0, 50.0}));
        for (const Storage& storage : {Storage{"s3"}, Storage{"s3_express"}, lustre, ontap, efs}) {
            QVERIFY(isRising(storage, "training.reads_in_flight_per_worker", {1.0, 2.0, 3.0, 16.0, 64.0}));
            QVERIFY(isRising(storage, "training.workers_per_gpu", {1.0, 2.0, 7.0, 24.0, 64.0}));
        }
    }
};

STOKER_TEST(PropertiesTest)

} // namespace stoker::test

#include "properties_test.moc"
