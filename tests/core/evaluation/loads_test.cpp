#include "core/evaluation/load.h"
#include "core/evaluation/provisioning.h"
#include "core/evaluation/transit.h"
#include "core/model/sharing.h"
#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <deque>

namespace stoker::test {

/// Systems and loads in an environment, with no training job.
class LoadsTest : public QObject {
    Q_OBJECT

    /// A parallel file system that delivers `gigabytes` a second, and opens 10,000 files a second.
    [[nodiscard]] StorageSystem fileSystem(std::string_view id, double gigabytes = 1) const {
        return provision(environment_, {.service = findService("custom"),
                                        .entered = {{"kind", std::string("parallel")},
                                                    {"throughput", gigabytes * units::GB / units::second},
                                                    {"opens_per_second", 10000.0}},
                                        .node = node_,
                                        .id = id})
            .value();
    }

    [[nodiscard]] Load reading(const StorageSystem& system, const SizeHistogram& files,
                               double inFlight) const {
        return {&system,
                Operation::Read,
                {.files = &files, .client = &clients::lustre, .node = node_},
                {4, inFlight / 4}};
    }

    [[nodiscard]] std::vector<Supply> suppliesOf(const std::vector<Load>& loads) const {
        std::deque<Leg> operations;
        std::deque<Network> networks;
        std::vector<Flow> flows;
        for (const Load& load : loads) {
            networks.emplace_back().add(operations.emplace_back(operationOf(environment_, load)));
            flows.push_back({&networks.back(), load.readers, load.wanted});
        }
        return solveTogether(flows);
    }

    [[nodiscard]] std::vector<double> megabytesOf(const std::vector<Load>& loads) const {
        std::vector<double> rates;
        for (const Supply& supply : suppliesOf(loads)) {
            rates.push_back(loads.at(rates.size()).io.bytes() * supply.rate / units::MBps);
        }
        return rates;
    }

    Environment environment_{"us-east-1", {}, sharedCatalog(), listPrices()};
    const Instance* node_ = sharedCatalog().instance("p5.48xlarge");
    SizeHistogram large_ = SizeHistogram::uniform(1000, 100 * units::MB);
    SizeHistogram medium_ = SizeHistogram::uniform(1000, 10 * units::MB);
    SizeHistogram tiny_ = SizeHistogram::uniform(1000, 10 * units::KB);

private slots:
    void twoSystemsOfOneServiceShareNoLimit() {
        const StorageSystem slow = fileSystem("slow", 1);
        const StorageSystem fast = fileSystem("fast", 3);
        const auto rates = megabytesOf({reading(slow, large_, 400), reading(fast, large_, 400)});
        COMPARE_WITHIN(rates.at(0), 1000, 0.01);
        COMPARE_WITHIN(rates.at(1), 3000, 0.01);
    }

    /// Taken for one system, their disks would do the reading and the writing in turn, at 500 MB/s.
    void aCopyBetweenThemRunsAtTheRateOfEach() {
        const StorageSystem from = fileSystem("from");
        const StorageSystem to = fileSystem("to");
        const Load load = reading(from, large_, 400);
        Leg copy = uncachedRead(environment_, from, load.io);
        Network network;
        network.add(copy.add(writeAcross(environment_, to, load.io)));
        COMPARE_WITHIN(load.io.bytes() * solve(network, load.readers).rate / units::MBps, 1000, 0.01);
    }

    void aFullSystemIsDividedByTheOperationsInFlight() {
        const StorageSystem shared = fileSystem("shared");
        Load writing = reading(shared, medium_, 600);
        writing.operation = Operation::Write;
        const auto rates = megabytesOf({reading(shared, large_, 200), writing});
        COMPARE_WITHIN(rates.at(0), 250, 0.01);
        COMPARE_WITHIN(rates.at(1), 750, 0.01);
    }

    void whatOneLoadDoesNotWantGoesToTheOther() {
        const StorageSystem shared = fileSystem("shared");
        Load modest = reading(shared, medium_, 400);
        modest.wanted = 10 * units::perSecond;
        const auto rates = megabytesOf({modest, reading(shared, large_, 400)});
        COMPARE_WITHIN(rates.at(0), 100, 1e-9);
        COMPARE_WITHIN(rates.at(1), 900, 0.01);
    }

    /// The small files stop at 10,000 opens a second, less the large files' 9, which is 100 MB/s. The disks'
    /// other 900 MB/s go to the large files.
    void unlikeLoadsMeetDifferentLimits() {
        const StorageSystem shared = fileSystem("shared");
        const std::vector loads{reading(shared, tiny_, 4000), reading(shared, large_, 400)};
        const auto supplies = suppliesOf(loads);
        QCOMPARE(supplies.at(0).limit, Limit::Metadata);
        QCOMPARE(supplies.at(1).limit, Limit::Throughput);
        COMPARE_WITHIN(megabytesOf(loads).at(0), 99.9, 0.01);
        COMPARE_WITHIN(megabytesOf(loads).at(1), 900, 0.01);
    }

    void likeLoadsGetWhatAsManyConcurrentJobsGet() {
        const StorageSystem shared = fileSystem("shared", 20);
        for (const double inFlight : {4.0, 8.0, 16.0, 64.0, 1024.0}) {
            Load load = reading(shared, medium_, inFlight);
            const double apart = megabytesOf({load, load, load}).at(1);
            load.readers.jobs = 3;
            COMPARE_WITHIN(apart, megabytesOf({load}).at(0), 1e-6);
        }
    }
};

STOKER_TEST(LoadsTest)

} // namespace stoker::test

#include "loads_test.moc"
