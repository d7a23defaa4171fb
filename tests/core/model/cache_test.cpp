#include "core/model/cache.h"
#include "tests/support/test.h"

#include <list>
#include <numeric>
#include <random>
#include <unordered_map>

namespace stoker {
namespace {

/// One node's LRU cache, played out item by item under a global shuffle. Returns its hit ratio once warm.
double playedLruHitRatio(double share, int nodes) {
    constexpr int items = 4000;
    const int epochs = 24 * nodes;
    std::mt19937 engine(7);
    std::vector<int> order(items);
    std::iota(order.begin(), order.end(), 0);
    std::list<int> recent;
    std::unordered_map<int, std::list<int>::iterator> held;
    double hits = 0;
    double reads = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
        std::ranges::shuffle(order, engine);
        const double counts = epoch >= epochs / 2 ? 1 : 0;
        for (int index = 0; index < items / nodes; ++index) {
            const int item = order[index];
            reads += counts;
            if (held.contains(item)) {
                hits += counts;
                recent.erase(held[item]);
            } else if (static_cast<double>(held.size()) >= share * items) {
                held.erase(recent.back());
                recent.pop_back();
            }
            held[item] = recent.insert(recent.begin(), item);
        }
    }
    return hits / reads;
}

double epochsMissed(const std::vector<EpochGroup>& schedule) {
    double missed = 0;
    for (const EpochGroup& group : schedule) {
        missed += group.epochs * (1 - group.hitRatio);
    }
    return missed;
}

} // namespace

class CacheTest : public QObject {
    Q_OBJECT

private slots:
    /// A cache that keeps its first load hits its own share, however many nodes shuffle globally.
    void keepingHitsTheCachedShare() {
        QCOMPARE(steadyHitRatio({0.35, CachePolicy::Keep, Shuffle::Global, 8}), 0.35);
        QCOMPARE(steadyHitRatio({3, CachePolicy::Lru, Shuffle::Global, 8}), 1.0);
    }

    /// With a fixed part each, four caches of a tenth hold four tenths.
    void fixedPartsAddTheCachesUp() {
        QCOMPARE(steadyHitRatio({0.1, CachePolicy::Keep, Shuffle::PerNode, 4}), 0.4);
    }

    /// c + (1 - c) ln(1 - c) at c = 0.5 is 0.5 - 0.5 ln 2 = 0.1534. In a fixed order it is 0.
    void lruLosesMostOfItsHits() {
        COMPARE_WITHIN(steadyHitRatio({0.5, CachePolicy::Lru}), 0.153426, 1e-5);
        QCOMPARE(steadyHitRatio({0.99, CachePolicy::Lru, Shuffle::None}), 0.0);
    }

    /// Simulated with 40,000 items. Linux measured 15 % for the first and 38 % for about the second.
    void randomEvictionMatchesSimulation() {
        COMPARE_WITHIN(steadyHitRatio({0.35, CachePolicy::Random, Shuffle::Global, 1}), 0.138, 0.005);
        COMPARE_WITHIN(steadyHitRatio({0.5, CachePolicy::Random, Shuffle::Global, 2}), 0.380, 0.005);
        COMPARE_WITHIN(steadyHitRatio({0.8, CachePolicy::Random, Shuffle::Global, 8}), 0.787, 0.005);
    }

    void lruOnSeveralNodesMatchesAPlayedCache() {
        for (const int nodes : {1, 2, 8}) {
            for (const double share : {0.25, 0.5, 0.8}) {
                const double formula =
                    steadyHitRatio({share, CachePolicy::Lru, Shuffle::Global, static_cast<double>(nodes)});
                const double played = playedLruHitRatio(share, nodes);
                QVERIFY2(std::abs(formula - played) < 0.02,
                         qPrintable(QStringLiteral("%1 nodes, %2: %3, played %4")
                                        .arg(nodes)
                                        .arg(share)
                                        .arg(formula)
                                        .arg(played)));
            }
        }
    }

    /// Epoch e hits 1 - (15/16)^(e - 1) on 16 nodes: 6.25 % in the second and 44.06 % in the tenth.
    void aGlobalShuffleWarmsSlowly() {
        const auto schedule = warmingSchedule({1, CachePolicy::Keep, Shuffle::Global, 16}, 10);
        QCOMPARE(schedule.size(), 10);
        QCOMPARE(schedule.front().hitRatio, 0.0);
        COMPARE_WITHIN(schedule.at(1).hitRatio, 0.0625, 1e-9);
        COMPARE_WITHIN(schedule.back().hitRatio, 0.440575, 1e-5);
    }

    /// Epoch by epoch, the misses are max(1 - c, (1 - 1/n)^(e - 1)).
    void foldingConservesTheBytesMissed() {
        for (const double nodes : {2.0, 16.0, 1000.0}) {
            for (const double share : {0.3, 0.9, 1.0}) {
                for (const int epochs : {2, 17, 500, 20000}) {
                    double missed = 0;
                    for (int epoch = 0; epoch < epochs; ++epoch) {
                        missed += std::max(1 - share, std::pow(1 - 1 / nodes, epoch));
                    }
                    const auto schedule =
                        warmingSchedule({share, CachePolicy::Keep, Shuffle::Global, nodes}, epochs);
                    COMPARE_WITHIN(epochsMissed(schedule), missed, 1e-8);
                    QVERIFY(std::ranges::count(schedule, true, &EpochGroup::warming) <= mostWarmingGroups);
                }
            }
        }
    }

    void partOfOneEpochNeverHits() {
        const auto schedule = warmingSchedule({1, CachePolicy::Keep}, 0.25);
        QCOMPARE(schedule.size(), 1);
        QCOMPARE(epochsMissed(schedule), 0.25);
    }
};

STOKER_TEST(CacheTest)

} // namespace stoker

#include "cache_test.moc"
