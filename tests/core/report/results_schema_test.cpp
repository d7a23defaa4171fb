#include "core/report/advice_report.h"
#include "tests/app/cli_process.h"
#include "tests/core/report/reported.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace stoker {

class ResultsSchemaTest : public QObject {
    Q_OBJECT

    QJsonObject root_ = QJsonDocument::fromJson(test::runCli({"schema", "results"}).output).object();

    static bool hasType(const QJsonValue& value, const QJsonValue& type) {
        const QStringList names{"null", "boolean", "number", "string", "array", "object"};
        const QString name = names.value(value.type());
        return type.isUndefined() || type == name || type.toArray().contains(name);
    }

    /// The keywords that the schema uses. Stricter than it, in that every field must be described.
    void check(const QJsonValue& value, const QJsonValue& described, const QString& place,
               QStringList& faults) const {
        const QString reference = described["$ref"].toString().section('/', -1);
        const QJsonValue schema = reference.isEmpty() ? described : root_["definitions"][reference];
        const qsizetype items = value.toArray().size();
        if (!schema.isObject() || !hasType(value, schema["type"]) ||
            (schema["enum"].isArray() && !schema["enum"].toArray().contains(value)) ||
            (!schema["const"].isUndefined() && schema["const"] != value) ||
            (value.isArray() &&
             (items < schema["minItems"].toInt() || items > schema["maxItems"].toInteger(items)))) {
            faults += place;
        }
        const QJsonObject object = value.toObject();
        for (const auto& key : value.isObject() ? schema["required"].toArray() : QJsonArray()) {
            if (!object.contains(key.toString())) {
                faults += place + " lacks " + key.toString();
            }
        }
        for (const QString& key : schema["properties"].isObject() ? object.keys() : QStringList()) {
            check(object[key], schema["properties"][key], place + '.' + key, faults);
        }
        for (const auto& item : schema["items"].isObject() ? value.toArray() : QJsonArray()) {
            check(item, schema["items"], place + "[]", faults);
        }
    }

    [[nodiscard]] QStringList faultsIn(const QByteArray& json, const QString& definition = {}) const {
        QStringList faults;
        check(QJsonDocument::fromJson(json).object(),
              definition.isEmpty() ? QJsonValue(root_) : root_["definitions"][definition], {}, faults);
        faults.removeDuplicates();
        return faults;
    }

    static QByteArray resultsOf(const Scenario& scenario) {
        return QByteArray::fromStdString(adviceJson(test::advised(scenario)));
    }

private slots:
    void describesTheResultsOfEveryExample() {
        for (const Example& example : examples()) {
            const QByteArray scenario = QByteArray::fromStdString(std::string(example.text));
            QCOMPARE(faultsIn(test::runCli({"advise", "-", "--format", "json"}, scenario).output).join(", "),
                     "");
        }
    }

    void describesARepricingAndAComparison() {
        const QString approved = STOKER_SOURCE_DIR "/tests/release/format1/signed-off.stoker";
        const QString other = STOKER_SOURCE_DIR "/resources/examples/one-small-gpu.stoker";
        const QByteArray advice = test::runCli({"advise", approved, "--format", "json"}).output;
        QVERIFY(!QJsonDocument::fromJson(advice)["sign_off"]["changed_prices"].toArray().isEmpty());
        QCOMPARE(faultsIn(advice).join(", "), "");
        const QByteArray diff = test::runCli({"diff", approved, other, "--format", "json"}).output;
        QVERIFY(!QJsonDocument::fromJson(diff)["changed_inputs"].toArray().isEmpty());
        QCOMPARE(faultsIn(diff, "comparison").join(", "), "");
    }

    void allowsTheUnknownAndRefusesWhatIsWrong() {
        QByteArray results = resultsOf(test::awkwardlyNamed());
        QVERIFY(results.contains("\"total_usd\": null") && faultsIn(results).isEmpty());
        QCOMPARE(faultsIn(results.replace("\"per\": \"run\"", "\"per\": \"week\"")),
                 QStringList{".options[].cost.lines[].per"});
    }

    void aCureNamesInputsAsAScenarioWritesThem() {
        Advice advice = test::advised(test::exampleNamed("one-small-gpu"));
        advice.options.front().findings = {
            {.cure = Cure{"Save less often", {{"checkpoint.every", 2 * units::hour}, {"goal.posix", false}}}},
            {}};
        const QByteArray results = QByteArray::fromStdString(adviceJson(advice));
        const QJsonValue findings = QJsonDocument::fromJson(results)["options"][0]["findings"];
        QCOMPARE(findings[0]["cure"]["inputs"].toObject(),
                 QJsonObject({{"checkpoint.every", "2 h"}, {"goal.posix", false}}));
        QVERIFY(findings[1]["cure"].isUndefined() && faultsIn(results).isEmpty());
    }
};

STOKER_TEST(ResultsSchemaTest)

} // namespace stoker

#include "results_schema_test.moc"
