#include "core/scenario/size_histogram.h"
#include "tests/support/test.h"

namespace stoker {

class SizeHistogramTest : public QObject {
    Q_OBJECT

private slots:
    void sortsBinsAndDropsEmptyOnes() {
        const SizeHistogram sizes({{10, 10 * units::MB}, {0, Bytes{}}, {90, 90 * units::KB}});
        QCOMPARE(sizes.bins().size(), 2U);
        QCOMPARE(sizes.quantile(0.5) / units::KB, 1.0);
        QCOMPARE(sizes.quantile(0.95) / units::KB, 1000.0);
        QCOMPARE(sizes.meanSize() / units::KB, 100.9);
    }

    // The median of a log-normal is mean² / sqrt(mean² + stdev²) = 110² / 130.4 = 92.8 KB.
    void aLogNormalKeepsItsTotalsSpreadAndMedian() {
        const auto sizes = SizeHistogram::logNormal(1e6, 110 * units::KB, 70 * units::KB);
        QCOMPARE(sizes.sum([](Bytes) { return 1.0; }), 1e6);
        QCOMPARE(sizes.sum([](Bytes size) { return size; }) / units::GB, 110.0);
        const double squares = sizes.sum([](Bytes size) { return std::pow(size / units::KB - 110, 2); });
        COMPARE_WITHIN(std::sqrt(squares / 1e6), 70, 0.02);
        COMPARE_WITHIN(sizes.quantile(0.5) / units::KB, 92.8, 0.08);
    }

    void extremeSpreadsKeepTheTotals() {
        for (const double spread : {0.0, 1e-5, 100.0}) {
            const auto sizes = SizeHistogram::logNormal(1000, units::MB, spread * units::MB);
            QVERIFY(sizes.bins().size() <= 48);
            COMPARE_WITHIN(sizes.sum([](Bytes size) { return size; }) / units::GB, 1, 1e-9);
        }
    }
};

STOKER_TEST(SizeHistogramTest)

} // namespace stoker

#include "size_histogram_test.moc"
