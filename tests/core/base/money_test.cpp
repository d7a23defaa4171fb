#include "core/base/format.h"
#include "core/base/money.h"
#include "tests/support/test.h"

namespace stoker {

class MoneyTest : public QObject {
    Q_OBJECT

    static Money usd(std::string_view text) { return Money::parse(text).value_or(Money::fromDollars(-999)); }

private slots:
    void tenthsAddUpExactly() { QCOMPARE((usd("0.1") + usd("0.2")).decimal(), "0.3"); }

    void productsAreExact() {
        QCOMPARE((usd("0.145") * 1200).decimal(), "174");
        QCOMPARE((usd("0.0000004") * 15e9).decimal(), "6000");
        QCOMPARE((usd("6") * 97.6).decimal(), "585.6");
        QCOMPARE((usd("55.04") * -0.5).decimal(), "-27.52");
    }

    void holdsSumsBeyondSixtyFourBits() { QCOMPARE((usd("55.04") * 1e15).decimal(), "55040000000000000"); }

    void readsExponentsAndRoundsTheEleventhPlace() {
        QCOMPARE(usd("4e-7").decimal(), "0.0000004");
        QCOMPARE(usd("1.5E+3").decimal(), "1500");
        QCOMPARE(usd("0.00000000015").decimal(), "0.0000000002");
    }

    void refusesWhatIsNotANumber() {
        for (const char* text : {"", ".", "$1", "1,5", "1e", "1.2.3", "nan", "1e99"}) {
            QVERIFY2(!Money::parse(text), text);
        }
    }

    void showsEstimatesToThreeDigitsAndBillsToTheCent() {
        QCOMPARE(formatMoney(usd("18512.37")), "$18,500");
        QCOMPARE(formatMoney(usd("-31949")), "−$31,900");
        QCOMPARE(formatMoney(usd("0.4")), "$0.40");
        QCOMPARE(formatCents(usd("1234.675")), "$1,234.68");
        QCOMPARE(formatUnitPrice(usd("0.0000004")), "$0.0000004");
    }
};

STOKER_TEST(MoneyTest)

} // namespace stoker

#include "money_test.moc"
