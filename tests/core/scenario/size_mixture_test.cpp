#include "core/scenario/size_mixture.h"
#include "tests/support/test.h"

namespace stoker {

class SizeMixtureTest : public QObject {
    Q_OBJECT

    static SizeHistogram mixed(const std::vector<MixturePart>& parts) {
        return SizeHistogram(binsOfMixture(parts).value());
    }

private slots:
    void partsKeepTheirFilesAndBytes() {
        const SizeHistogram files = mixed({{units::TB, {100 * units::KB, 60 * units::KB}},
                                           {units::TB, {200 * units::KB, 300 * units::KB}},
                                           {5 * units::GB, {units::GB, 2 * units::GB}},
                                           {30 * units::GB, {3 * units::GB}}});
        QCOMPARE(files.files(), 10'000'000.0 + 5'000'000 + 5 + 10);
        QCOMPARE(files.bytes() / units::byte, 2035e9);
        for (const SizeBin& bin : files.bins()) {
            QCOMPARE(bin.files, std::floor(bin.files));
        }
        QCOMPARE(std::ranges::count(files.bins(), SizeBin{10, 30 * units::GB}), 1);
    }

    void aPartKeepsItsShape() {
        // A log-normal's median is mean / sqrt(1 + (stdev / mean)²): 80 KB.
        const SizeHistogram files = mixed({{units::TB, {100 * units::KB, 75 * units::KB}}});
        COMPARE_WITHIN(files.quantile(0.5) / units::KB, 80, 0.1);
        COMPARE_WITHIN(momentsOf(files).stdev / units::KB, 75, 0.03);
    }

    void momentsOfTwoSizes() {
        const LogNormalSizes moments = momentsOf(SizeHistogram({{5, 5 * units::MB}, {5, 15 * units::MB}}));
        QVERIFY(moments == LogNormalSizes({2 * units::MB, units::MB}));
    }

    void whatCannotBeIsRefused() {
        const auto refusal = [](const std::vector<MixturePart>& parts) {
            const auto bins = binsOfMixture(parts);
            return QString::fromStdString(bins ? "" : bins.error().message);
        };
        QVERIFY(refusal({}).contains("no data"));
        QVERIFY(refusal({{units::MB, {units::GB}}}).contains("larger than"));
        QVERIFY(refusal({{units::GB, {units::KB, units::GB}}}).contains("spread"));
        QVERIFY(refusal({{units::PB, {units::byte}}}).contains("limit"));
    }
};

STOKER_TEST(SizeMixtureTest)

} // namespace stoker

#include "size_mixture_test.moc"
