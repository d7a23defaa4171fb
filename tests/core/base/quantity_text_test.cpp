#include "core/base/quantity_text.h"
#include "tests/support/test.h"

#include <random>

namespace stoker {

class QuantityTextTest : public QObject {
    Q_OBJECT

    template <typename Q>
    static void expectValues(Result<Q> (*parse)(std::string_view), Q unit,
                             std::initializer_list<std::pair<const char*, double>> cases) {
        for (const auto& [text, expected] : cases) {
            const auto parsed = parse(text);
            QVERIFY2(parsed && *parsed / unit == expected, text);
        }
    }

    template <typename Q>
    static void expectRefusals(Result<Q> (*parse)(std::string_view),
                               std::initializer_list<std::pair<const char*, const char*>> cases) {
        for (const auto& [text, cause] : cases) {
            const auto parsed = parse(text);
            QVERIFY2(!parsed && parsed.error().text().find(cause) != std::string::npos, text);
            QVERIFY2(!parsed.error().remedy.empty(), text);
        }
    }

private slots:
    void readsSizesAsPeopleTypeThem() {
        expectValues(parseBytes, units::byte,
                     {{"20 TB", 2e13},
                      {"20tb", 2e13},
                      {" 20\u00A0TB ", 2e13},
                      {"1,200 GiB", 1288490188800},
                      {"1200Gi", 1288490188800},
                      {"1,5 GB", 1.5e9},
                      {"0,125 KB", 125},
                      {"1.200,5 KB", 1200500},
                      {"1,200.5 KB", 1200500},
                      {"1 200 KB", 1.2e6},
                      {"1.125 TB", 1.125e12},
                      {"1.2e6 B", 1.2e6},
                      {"1EB", 1e18},
                      {"1.1 MB", 1100000},
                      {".5 kilobytes", 500},
                      {"0", 0}});
    }

    void namesWhatIsWrongWithASize() {
        expectRefusals(parseBytes, {{"20", "no unit"},
                                    {"4.800 GiB", "4800 or 4.8"},
                                    {"20 Gb", "bits or bytes"},
                                    {"20T", "TB or TiB"},
                                    {"1,20,0 GB", "grouped"},
                                    {"1.2.3 GB", "grouped"},
                                    {"-5 GB", "negative"},
                                    {"1e999 GB", "range"},
                                    {"", "Nothing"},
                                    {"nan GB", "number"},
                                    {"5 GB/s", "not a unit of size"}});
    }

    void tellsBitsFromBytes() {
        expectValues(parseRate, units::bytePerSecond,
                     {{"250 MB/s", 2.5e8},
                      {"250MBps", 2.5e8},
                      {"10 Gbps", 1.25e9},
                      {"10 gbps", 1.25e9},
                      {"10 Gb/s", 1.25e9},
                      {"10 gbit/s", 1.25e9},
                      {"1 mib/s", 1048576},
                      {"3 B/s", 3}});
        expectRefusals(parseRate, {{"10 gb/s", "bits or bytes"},
                                   {"10 GBPS", "bits or bytes"},
                                   {"10 GB", "not a unit of throughput"},
                                   {"10 /s", "not a unit"}});
    }

    void readsTimes() {
        expectValues(parseDuration, units::second,
                     {{"21 ms", 0.021},
                      {"170 µs", 0.00017},
                      {"170us", 0.00017},
                      {"30 min", 1800},
                      {"1,5 h", 5400},
                      {"1 day", 86400},
                      {"90 Days", 7776000},
                      {"1 month", 2628000}});
        expectRefusals(parseDuration,
                       {{"30m", "minutes or months"}, {"30", "no unit"}, {"1 h 30 min", "not a unit"}});
    }

    void readsCountsSharesAndDollars() {
        expectValues(parseNumber, 1.0,
                     {{"1,281,167", 1281167},
                      {"1.281.167", 1281167},
                      {"12,81,167", 1281167},
                      {"1'281'167", 1281167},
                      {"1.2M", 1.2e6},
                      {"1.2e6", 1.2e6},
                      {"70B", 7e10},
                      {"2 million", 2e6},
                      {"-3", -3}});
        expectRefusals(parseNumber,
                       {{"64 GPUs", "plain number"}, {"1.000", "thousands"}, {"0x10", "plain number"}});
        expectValues(parseShare, 1.0, {{"0.9", 0.9}, {"90 %", 0.9}, {"7,5%", 0.075}});
        QCOMPARE(parseMoney("$1,200.05")->decimal(), "1200.05");
        QCOMPARE(parseMoney("50k USD")->decimal(), "50000");
        QVERIFY(!parseMoney("50 EUR"));
    }

    void writesTheShortestExactText() {
        QCOMPARE(exactText(20 * units::TB), "20 TB");
        QCOMPARE(exactText(4800 * units::GiB), "4800 GiB");
        QCOMPARE(exactText(2 * units::TiB, "GiB"), "2048 GiB");
        QCOMPARE(exactText(250 * units::MBps), "250 MB/s");
        QCOMPARE(exactText(10 * units::Gbps, "Gbps"), "10 Gbps");
        QCOMPARE(exactText(30 * units::minute), "30 min");
        QCOMPARE(exactText(units::day), "1 day");
    }

    void anyValueReadsBackExactly() {
        std::mt19937_64 random(7);
        std::uniform_real_distribution<double> exponent(-9, 18);
        for (int round = 0; round < 500; ++round) {
            const double drawn = std::pow(10.0, exponent(random));
            const double value = round % 2 == 0 ? drawn : std::round(drawn);
            QVERIFY(parseBytes(exactText(value * units::byte, "GiB")) == value * units::byte);
            QVERIFY(parseRate(exactText(value * units::bytePerSecond)) == value * units::bytePerSecond);
            QVERIFY(parseDuration(exactText(value * units::second)) == value * units::second);
            QVERIFY(parseNumber(exactText(value)) == value);
        }
    }
};

STOKER_TEST(QuantityTextTest)

} // namespace stoker

#include "quantity_text_test.moc"
