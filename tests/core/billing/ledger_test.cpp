#include "core/billing/ledger.h"
#include "tests/support/test.h"

namespace stoker::test {

class LedgerTest : public QObject {
    Q_OBJECT

    static double dollarsOf(const Ledger& ledger, int month, std::string_view owner) {
        double sum = 0;
        for (const CostLine& line : ledger.inMonth(month).itemize(1, 1).lines) {
            sum += line.owner == owner ? line.amount.value().dollars() : 0;
        }
        return sum;
    }

    /// The first 100 GB of a month cost $1 each and the rest $0.50; a request costs $0.01.
    PriceBook prices_{"test",
                      "",
                      {{"here", "disk", "storage", "GB-month", Money::fromDollars(1), 0, 100},
                       {"here", "disk", "storage", "GB-month", Money::fromDollars(0.5), 100},
                       {"here", "disk", "request", "request", Money::fromDollars(0.01)}}};

private slots:
    /// Together the teams hold 400 GB, for $100 + $150, which they split one to three.
    void aVolumeDiscountCountsOverTheAccountInEachMonth() {
        Ledger ledger(prices_, "here", 1);
        ledger.add({"disk", "storage", 100}, 1, {.per = Per::Month, .owner = "vision", .lastMonth = 3});
        ledger.add({"disk", "storage", 300}, 1, {.per = Per::Month, .owner = "speech", .firstMonth = 2});
        QCOMPARE(dollarsOf(ledger, 1, "vision"), 100.0);
        QCOMPARE(dollarsOf(ledger, 1, "speech"), 0.0);
        QCOMPARE(dollarsOf(ledger, 3, "vision"), 62.5);
        QCOMPARE(dollarsOf(ledger, 3, "speech"), 187.5);
        QCOMPARE(ledger.inMonth(3).sum(1, 1).totals.total.dollars(), 250.0);
        QCOMPARE(dollarsOf(ledger, 4, "vision"), 0.0);
        QCOMPARE(dollarsOf(ledger, 4, "speech"), 200.0);
    }

    /// Four runs of 500 requests are $20 a month, and loading adds $70 in its own month.
    void runsRecurAndWhatIsPaidOnceDoesNot() {
        Ledger ledger(prices_, "here", 4);
        ledger.add({"disk", "request", 500}, 1, {.purpose = "Reads", .per = Per::Run});
        ledger.add({"disk", "request", 7000}, 1, {.purpose = "Loading", .per = Per::Once, .firstMonth = 2});
        QCOMPARE(dollarsOf(ledger, 1, {}), 20.0);
        QCOMPARE(dollarsOf(ledger, 2, {}), 90.0);
        QCOMPARE(dollarsOf(ledger, 3, {}), 20.0);
        QCOMPARE(ledger.sum(12, 3).totals.total.dollars(), 20.0 + 90 + 20);
    }

    void linesKeepTheirSystemAndOwner() {
        Ledger ledger(prices_, "here", 1);
        for (const char* system : {"fast", "slow", "fast"}) {
            ledger.add({"disk", "request", 100}, 1, {.system = system, .owner = "vision"});
        }
        const std::vector<CostLine> lines = ledger.inMonth(1).itemize(1, 1).lines;
        QCOMPARE(lines.size(), 2U);
        QVERIFY(lines.at(0).system == "fast" && lines.at(0).owner == "vision" && lines.at(0).quantity == 200);
        QVERIFY(lines.at(1).system == "slow" && lines.at(1).quantity == 100);
    }

    void anUnknownPriceLeavesItsOwnerAndTheTotalUnknown() {
        Ledger ledger(prices_, "here", 1);
        ledger.add({"disk", "request", 100}, 1, {.owner = "vision"});
        ledger.add({"tape", "storage", 1}, 1, {.owner = "speech"});
        const Cost cost = ledger.inMonth(1).itemize(1, 1);
        QVERIFY(!cost.totals && !std::ranges::find(cost.lines, "speech", &CostLine::owner)->amount);
        QCOMPARE(dollarsOf(ledger, 1, "vision"), 1.0);
    }
};

STOKER_TEST(LedgerTest)

} // namespace stoker::test

#include "ledger_test.moc"
