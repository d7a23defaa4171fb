#include "tests/support/advising.h"
#include "tests/support/test.h"

#include <QStringEncoder>

namespace stoker::test {

/// A field and a file take the same text, and refuse the same.
class TypedInputTest : public QObject {
    Q_OBJECT

    static Result<Value> typed(const std::string& key, const std::string& text) {
        return parseInput(*findInput(scenarioInputs(), key), text);
    }
    static Result<Scenario> filed(const std::string& key, const std::string& json) {
        return readScenario("{\"" + key + "\": " + json + "}", serviceInputs());
    }

private slots:
    void quantitiesAreReadAsPeopleWriteThem() {
        const std::vector<std::tuple<std::string, std::string, Value>> cases{
            {"dataset.size", "20TB", 2e13 * units::byte},
            {"dataset.size", "20 tb", 2e13 * units::byte},
            {"dataset.size", "\uFEFF20 TB\u200B", 2e13 * units::byte},
            {"dataset.size", "1,200 GiB", 1'288'490'188'800 * units::byte},
            {"dataset.size", "1,5 TB", 1.5e12 * units::byte},
            {"dataset.files", "1.2e6", 1.2e6},
            {"dataset.files", "1.2M", 1.2e6},
            {"dataset.files", "1,2M", 1.2e6},
            {"dataset.files", "1.2M files", 1.2e6},
            {"dataset.files", "1.2 million Files", 1.2e6},
            {"compute.gpus", "64 GPUs", 64.0},
            {"training.epochs", "1 epoch", 1.0},
            {"training.epochs", "0,5", 0.5}};
        for (const auto& [key, text, expected] : cases) {
            QVERIFY2(orThrow(typed(key, text)) == expected, text.c_str());
            QVERIFY2(*orThrow(filed(key, '"' + text + '"')).values.find(key) == expected, text.c_str());
        }
    }

    void whatIsAmbiguousNamesItsCause() {
        const std::vector<std::array<std::string, 3>> cases{
            {"dataset.size", "1.200 GiB", "thousands or decimals"},
            {"dataset.size", "20 Tb", "bits or bytes"},
            {"dataset.size", "20T", "decimal or a binary"},
            {"dataset.size", "20", "no unit"},
            {"dataset.files", "1.281", "marks thousands"},
            {"dataset.files", "64 GPUs", "not a plain number"},
            {"checkpoint.every", "30m", "minutes or months"}};
        for (const auto& [key, text, cause] : cases) {
            QVERIFY2(mentions(typed(key, text).error().text(), cause), text.c_str());
            QVERIFY2(mentions(filed(key, '"' + text + '"').error().text(), cause), text.c_str());
        }
    }

    void aValueThatLacksItsQuotationMarksIsShownWithThem() {
        for (const std::string bare : {"20TB", "20 TB", "1.2M", "1,281,167", "1,5", "H100", "90%"}) {
            QCOMPARE(filed("name", bare).error().remedy, "Write \"" + bare + "\".");
        }
        QVERIFY(mentions(filed("dataset.files", "NaN").error().message, "not a number that JSON can hold"));
        for (const char* otherFault : {"5 \"name\": \"a\"", "5\n\"name\": \"a\"", "5, name: 1", "5]"}) {
            QVERIFY2(mentions(filed("dataset.files", otherFault).error().message, "not valid JSON"),
                     otherFault);
        }
    }

    void encodingsCommentsAndTrailingCommasChangeNothing() {
        const Scenario expected = parsed("{'name': 'Café // 1', 'goal': {'services': ['s3']}}");
        const QString text =
            "// Ours\r\n{\"name\": \"Café // 1\", /* so far */ \"goal\": {\"services\": [\"s3\",],},}";
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            for (const auto mark : {QStringEncoder::Flag::Default, QStringEncoder::Flag::WriteBom}) {
                const QByteArray bytes = QStringEncoder(encoding, mark)(text);
                QVERIFY(orThrow(readScenario(bytes.toStdString(), serviceInputs())) == expected);
            }
        }
    }
};

STOKER_TEST(TypedInputTest)

} // namespace stoker::test

#include "typed_input_test.moc"
