#include "core/analysis/what_if/elsewhere.h"
#include "core/analysis/what_if/influence.h"
#include "core/analysis/what_if/sweep.h"
#include "core/scenario/examples.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

namespace stoker::test {
namespace {

/// The GPUs never wait in this job, so its total is nearly all their time.
Scenario tokensJob() {
    return parsed("{'format': 1, 'dataset': {'size': '1 TB', 'file_size': '500 MB', 'sample_size': '16 KB'},"
                  " 'compute': {'instance': 'p5.48xlarge', 'gpus': 16},"
                  " 'training': {'samples_per_second_per_gpu': 10, 'compute_time': '1000 h'}}");
}

Baseline startingFrom(const Scenario& scenario) {
    return orThrow(Baseline::of(scenario, sharedCatalog(), listPrices()));
}

template <typename T, typename Member>
const T& itemWith(const std::vector<T>& items, Member member, std::string_view name) {
    return items.at(static_cast<std::size_t>(std::ranges::find(items, name, member) - items.begin()));
}

} // namespace

class DoubtsTest : public QObject {
    Q_OBJECT

private slots:
    /// Half to twice the hours is half to twice the total: a swing of 1.5.
    void theLengthOfTrainingMovesAGpuBoundJobMost() {
        const Influences influences = orThrow(influencesOn(startingFrom(tokensJob()), {.threads = 2}));
        const Influence& length = itemWith(influences.list, &Influence::key, "training.compute_time");
        COMPARE_WITHIN(length.swing, 1.5, 0.01);
        QVERIFY(length.kind == Influence::Kind::Entered && !length.high.changesWinner);
        COMPARE_WITHIN(influences.list.front().swing, 1.5, 0.01);
        QVERIFY(std::ranges::is_sorted(influences.list, std::greater(), &Influence::swing));
    }

    void whatFollowsFromTwoEntriesIsNoAssumption() {
        const Scenario scenario = parsed("{'format': 1, 'dataset': {'size': '19 GB', 'files': 100000},"
                                         " 'compute': {'instance': 'g5.2xlarge', 'gpus': 1},"
                                         " 'goal': {'services': ['s3']}}");
        const Influences influences = orThrow(influencesOn(startingFrom(scenario)));
        QVERIFY(itemWith(influences.list, &Influence::key, "dataset.files").kind == Influence::Kind::Entered);
        QCOMPARE(std::ranges::count(influences.list, "dataset.file_size", &Influence::key), 0);
    }

    void aFactCountsWhereStorageIsTheLimit() {
        const Scenario scenario = parsed("{'format': 1, 'dataset': {'size': '20 TB', 'file_size': '110 KB'},"
                                         " 'compute': {'gpu': 'H100', 'gpus': 64}, 'training': {'epochs': 1},"
                                         " 'goal': {'services': ['s3'], 'may_repack': false}}");
        const Influences influences = orThrow(influencesOn(startingFrom(scenario), {.threads = 2}));
        const Influence& prefixes = itemWith(influences.list, &Influence::key, "dataset.prefixes");
        QVERIFY(prefixes.kind == Influence::Kind::Assumed);
        QVERIFY(prefixes.high.leader.total < influences.present.total);
        QVERIFY(std::ranges::count(influences.list, Influence::Kind::Fact, &Influence::kind) > 0);
    }

    void anotherGpuDoesTheSameWorkAtItsOwnSpeed() {
        const Baseline baseline = startingFrom(tokensJob());
        const auto gpus = onOtherGpus(baseline, {.threads = 2});
        QVERIFY(itemWith(gpus, &Alternative::name, "H100").present);
        const Alternative& older = itemWith(gpus, &Alternative::name, "A100");
        const double slower = sharedCatalog().accelerator("H100")->visionSpeed /
                              sharedCatalog().accelerator("A100")->visionSpeed;
        COMPARE_WITHIN(older.outcome->winner()->run / units::hour, 1000 * slower, 0.001);
        QVERIFY(mentions(older.caveat, "estimate"));
        QVERIFY(gpus.front().outcome->winner()->total <= older.outcome->winner()->total);
    }

    void anotherRegionPaysItsPricesAndTheTransfer() {
        const Baseline baseline = startingFrom(tokensJob());
        const auto stays = inOtherRegions(baseline, DataRegion::Stays, {.threads = 2});
        const auto follows = inOtherRegions(baseline, DataRegion::Follows, {.threads = 2});
        const Outcome& far = itemWith(stays, &Alternative::name, "us-west-2").outcome.value();
        const Outcome& near = itemWith(follows, &Alternative::name, "us-west-2").outcome.value();
        const Money hourly = listPrices().find("us-west-2", "ec2", "p5.48xlarge").front().usd;
        COMPARE_WITHIN(near.gpuWorkingCost.dollars(), hourly.dollars() * 2 * 1000, 1e-9);
        // 931 GiB cross once for each of two nodes, at 2 cents each: less than a second bucket would cost.
        COMPARE_WITHIN((*far.winner()->total - *near.winner()->total).dollars(), 37.25, 0.01);
        const Result<Outcome>& last = follows.back().outcome;
        QVERIFY(!last || last->leader() == nullptr || !last->leader()->total);
    }

    void everyInputOfEveryExampleCanBeSwept() {
        for (const Example& example : examples()) {
            const Baseline baseline = startingFrom(orThrow(readScenario(example.text, serviceInputs())));
            for (const Input* input : baseline.variables()) {
                const Range<Value> range = baseline.usualRange(*input);
                const auto axis = makeAxis(*input, range.low, range.high, 3);
                const std::string where = std::string(example.id) + " " + std::string(input->key);
                QVERIFY2(axis && axis->values.size() > 1, where.c_str());
                const double now = magnitudeOf(baseline.current(*input).value_or(range.low));
                QVERIFY2(magnitudeOf(range.low) <= now && now <= magnitudeOf(range.high), where.c_str());
                const Variation middle{input, axis->values[1]};
                const auto job = resolveJob(baseline.with({&middle, 1}), sharedCatalog(), listPrices());
                QVERIFY2(job, job ? "" : (where + ": " + job.error().text()).c_str());
            }
        }
    }
};

STOKER_TEST(DoubtsTest)

} // namespace stoker::test

#include "doubts_test.moc"
