#include "core/model/latency.h"
#include "core/model/solver.h"
#include "tests/support/test.h"

namespace stoker {
namespace {

constexpr Resource sharedDisks{"disks", Limit::Throughput, Scope::Shared};
constexpr Resource eachNodesCard{"card", Limit::InstanceNetwork, Scope::PerNode};
constexpr Resource eachNodesThreads{"threads", Limit::Latency, Scope::PerNode};

Supply supplyOf(const Leg& leg, const Readers& readers) {
    Network network;
    network.add(leg);
    return solve(network, readers);
}

double readsPerSecond(const Leg& leg, const Readers& readers) {
    return supplyOf(leg, readers).rate / units::perSecond;
}

/// A read of 1 MB that takes 10 ms when alone, 2 ms of them on disks that do 500 MB/s.
Leg diskRead() {
    return Leg{10 * units::millisecond}.use(sharedDisks, units::MB, 500 * units::MBps);
}

} // namespace

class SolverTest : public QObject {
    Q_OBJECT

private slots:
    /// Little's law: 8 in flight ÷ 20 ms = 400/s.
    void withNoResourceTheRateIsReadsInFlightOverTime() {
        const Supply supply = supplyOf({20 * units::millisecond}, {2, 4});
        QCOMPARE(supply.rate / units::perSecond, 400.0);
        QCOMPARE(supply.limit, Limit::Latency);
    }

    /// Alone, a read never queues: 1 ÷ 10 ms.
    void oneReaderNeverWaits() { QCOMPARE(readsPerSecond(diskRead(), {1, 1}), 100.0); }

    /// n = 4, T/D = 5, so U (5 + ρ / (4 (1 - ρ))) = 4 with ρ = 3U/4, or 3.5625 U² - 8 U + 4 = 0.
    /// U = (8 - √7) / 7.125 = 0.751473, and X = U ÷ 2 ms = 375.74/s: below both 400/s and 500/s.
    void nearTheKneeReadsQueue() { COMPARE_WITHIN(readsPerSecond(diskRead(), {1, 4}), 375.74, 2e-5); }

    /// At U = 1 the wait is D (n - 1)/4, so from (4 T/D - 1)/3 = 6.3 readers on the limit of 500/s is
    /// reached.
    void enoughReadersReachTheLimitExactly() {
        QVERIFY(readsPerSecond(diskRead(), {1, 6}) < 500);
        for (const double readers : {7.0, 100.0, 1e12}) {
            COMPARE_WITHIN(readsPerSecond(diskRead(), {1, readers}), 500, 1e-12);
        }
        QCOMPARE(supplyOf(diskRead(), {1, 100}).tightest, &sharedDisks);
    }

    /// Each node's card passes 100/s. Three nodes get 300/s; ten would get 1,000/s, but the disks stop at
    /// 500.
    void perNodeResourcesAddUpAndSharedOnesDoNot() {
        const Leg leg = diskRead().use(eachNodesCard, units::MB, 100 * units::MBps);
        COMPARE_WITHIN(readsPerSecond(leg, {3, 50}), 300, 1e-12);
        QCOMPARE(supplyOf(leg, {3, 50}).limit, Limit::InstanceNetwork);
        COMPARE_WITHIN(readsPerSecond(leg, {10, 50}), 500, 1e-12);
        QCOMPARE(supplyOf(leg, {10, 50}).limit, Limit::Throughput);
    }

    /// Four identical jobs get a quarter of 500/s each.
    void jobsShareWhatIsShared() { COMPARE_WITHIN(readsPerSecond(diskRead(), {1, 50, 4}), 125, 1e-12); }

    /// 16 threads, each held 130 ms, serve 123.08/s to 32 readers; 8 readers never wait and get 61.54/s.
    void aPoolCapsWithoutQueueingBelowItsSize() {
        const Duration each = 130 * units::millisecond;
        const Leg leg = Leg{each}.hold(eachNodesThreads, each, {16});
        COMPARE_WITHIN(readsPerSecond(leg, {1, 32}), 123.077, 1e-5);
        COMPARE_WITHIN(readsPerSecond(leg, {1, 8}), 61.5385, 1e-5);
    }

    /// If one read in four reaches the disks, they allow 4 × 500/s, and a read takes 0.25 × 10 + 0.75 × 2 ms.
    void legsAreWeightedByTheShareThatTakesThem() {
        const Leg miss = diskRead();
        const Leg hit{2 * units::millisecond};
        Network network;
        network.add(miss, 0.25);
        network.add(hit, 0.75);
        QCOMPARE(network.delay() / units::millisecond, 4.0);
        COMPARE_WITHIN(solve(network, {1, 1000}).rate / units::perSecond, 2000, 1e-12);
    }

    /// A log-normal with mean 32 ms and sigma 0.62 has its median at 32 e^(-0.62²/2) = 26.40 ms and its p99
    /// at that × e^(2.3263 × 0.62) = 111.7 ms.
    void idleLatencyFollowsTheDeclaredSpread() {
        const Leg get{32 * units::millisecond, 0.62};
        Feed feed;
        Routing routing;
        feed.legs[Step::Remote] = &get;
        routing[Step::Remote] = routing[Step::Open] = 1;
        const Latency latency = latencyUnderLoad(feed, routing, {}, {1, {units::perSecond, Limit::Gpu}}, 1);
        COMPARE_WITHIN(latency.p50 / units::millisecond, 26.40, 1e-3);
        COMPARE_WITHIN(latency.p99 / units::millisecond, 111.7, 1e-3);
    }

    /// 100 readers at 500/s: by Little's law each read takes 200 ms.
    void saturatedLatencyIsReadsInFlightOverRate() {
        const Leg leg = diskRead();
        Feed feed;
        Routing routing;
        feed.legs[Step::Remote] = &leg;
        routing[Step::Remote] = routing[Step::Open] = 1;
        const Readers readers{1, 100};
        COMPARE_WITHIN(latencyUnderLoad(feed, routing, readers, {1, supplyOf(leg, readers)}, 1).p50 /
                           units::millisecond,
                       200, 1e-4);
    }
};

STOKER_TEST(SolverTest)

} // namespace stoker

#include "solver_test.moc"
