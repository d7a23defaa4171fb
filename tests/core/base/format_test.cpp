#include "core/base/format.h"
#include "tests/support/test.h"

#include <type_traits>

namespace stoker {

static_assert(std::is_same_v<decltype(units::GB / units::second), ByteRate>);
static_assert(std::is_same_v<decltype(units::GB / units::MBps), Duration>);
static_assert(std::is_same_v<decltype(units::GB / units::GiB), double>);
static_assert(!std::is_convertible_v<double, Bytes> && !std::is_convertible_v<Duration, Bytes>);

class FormatTest : public QObject {
    Q_OBJECT

private slots:
    void unitsKeepDecimalAndBinaryApart() {
        QCOMPARE(units::GiB / units::GB, 1.073741824);
        QCOMPARE(100 * units::Gbps / units::MBps, 12500.0);
        QCOMPARE(units::TB / (250 * units::MBps) / units::second, 4000.0);
        QCOMPARE(units::month / units::hour, 730.0);
    }

    void numbersShowThreeDigits() {
        QCOMPARE(formatNumber(18512), "18,500");
        QCOMPARE(formatNumber(41.24), "41.2");
        QCOMPARE(formatNumber(0.035), "0.035");
        QCOMPARE(formatNumber(-1234), "-1,230");
        QCOMPARE(formatNumber(0), "0");
        QCOMPARE(formatWhole(1281167), "1,281,167");
        QCOMPARE(formatCount(181818182), "182 million");
    }

    void roundingCarriesIntoTheNextUnit() {
        QCOMPARE(formatBytes(999.6 * units::GB), "1 TB");
        QCOMPARE(formatCount(999999), "1 million");
        QCOMPARE(formatFiles(1), "1 file");
        QCOMPARE(formatFiles(1e6), "1 million files");
        QCOMPARE(formatDuration(999.9 * units::millisecond), "1 s");
    }

    void quantitiesTakeAFittingUnit() {
        QCOMPARE(formatGiB(4800 * units::GiB), "4,800 GiB");
        QCOMPARE(formatRate(1600 * units::MBps), "1.6 GB/s");
        QCOMPARE(formatDuration(200 * units::microsecond), "0.2 ms");
        QCOMPARE(formatDuration(38 * units::minute), "38 min");
        QCOMPARE(formatDuration(1200 * units::hour), "50 days");
    }

    void almostAllIsNotAll() {
        QCOMPARE(formatPercent(0.996), "99.6 %");
        QCOMPARE(formatPercent(0.075), "7.5 %");
        QCOMPARE(formatPercent(1), "100 %");
    }
};

STOKER_TEST(FormatTest)

} // namespace stoker

#include "format_test.moc"
