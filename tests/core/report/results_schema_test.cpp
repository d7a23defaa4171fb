#include "core/report/training/advice_report.h"
#include "tests/app/cli_process.h"
#include "tests/core/report/reported.h"
#include "tests/support/test.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <fmt/format.h>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace stoker {

class ResultsSchemaTest : public QObject {
    Q_OBJECT

    nlohmann::json schema_ = nlohmann::json::parse(test::runCli({"schema", "results"}).output.toStdString());

    /// The published schema is open, since later releases add fields. This release's must all be described.
    static void forbidOtherFields(nlohmann::json& schema) {
        if (schema.contains("properties")) {
            schema["additionalProperties"] = false;
        }
        for (nlohmann::json& part : schema) {
            if (part.is_object()) {
                forbidOtherFields(part);
            }
        }
    }

    /// The place of the first fault, or "".
    [[nodiscard]] QString faultIn(const QByteArray& json, const std::string& definition = {}) const {
        nlohmann::json strict = definition.empty() ? schema_ : schema_["definitions"][definition];
        strict["definitions"] = schema_["definitions"];
        return faultUnder(std::move(strict), json);
    }

    static QString faultUnder(nlohmann::json strict, const QByteArray& json) {
        forbidOtherFields(strict);
        valijson::Schema schema;
        valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(strict), schema);
        const auto document = nlohmann::json::parse(json.toStdString());
        valijson::ValidationResults faults;
        if (valijson::Validator().validate(schema, valijson::adapters::NlohmannJsonAdapter(document),
                                           &faults)) {
            return "";
        }
        return QString::fromStdString(
            fmt::format("{}: {}", fmt::join(faults.begin()->context, ""), faults.begin()->description));
    }

    template <SpeltEnum Enum>
    [[nodiscard]] bool listsSpellings(const std::string& place) const {
        auto words = schema_.at(nlohmann::json::json_pointer("/definitions/" + place + "/enum"))
                         .get<nlohmann::json::array_t>();
        std::erase(words, nullptr);
        return nlohmann::json(words) == nlohmann::json(spellings(Enum{}));
    }

    static QByteArray resultsOf(const Scenario& scenario) {
        return QByteArray::fromStdString(report::adviceJson(test::advised(scenario)));
    }

private slots:
    void auditsAndComparisonsFitTheirSchemas() {
        const QString example = STOKER_SOURCE_DIR "/resources/examples/one-small-gpu.stoker";
        for (const QStringList& command :
             {QStringList{"audit", "--synthetic"}, QStringList{"compare", example}}) {
            const auto schema =
                nlohmann::json::parse(test::runCli({"schema", command.front()}).output.toStdString());
            QCOMPARE(faultUnder(schema, test::runCli(command + QStringList{"--format", "json"}).output), "");
            QVERIFY(faultUnder(schema, "{}") != "");
        }
    }

    void itsWordsAreTheProgramsOwn() {
        const std::string line = "cost/properties/lines/items/properties/";
        QVERIFY(listsSpellings<Per>(line + "per"));
        QVERIFY(listsSpellings<CostKind>(line + "kind"));
        QVERIFY(listsSpellings<Confidence>(line + "confidence"));
        QVERIFY(listsSpellings<PhaseKind>("phase/properties/kind"));
        QVERIFY(listsSpellings<Limit>("phase/properties/limit"));
        QVERIFY(listsSpellings<Limit>("option/properties/bottleneck"));
        QVERIFY(listsSpellings<Limit>("option/properties/resources/items/properties/limit"));
        QVERIFY(listsSpellings<Severity>("option/properties/findings/items/properties/severity"));
    }

    void describesTheResultsOfEveryExample() {
        for (const Example& example : examples()) {
            const QByteArray scenario = QByteArray::fromStdString(std::string(example.text));
            QCOMPARE(faultIn(test::runCli({"advise", "-", "--format", "json"}, scenario).output), "");
        }
    }

    void describesARepricingAndAComparison() {
        const QString approved = STOKER_SOURCE_DIR "/tests/release/format1/signed-off.stoker";
        const QString other = STOKER_SOURCE_DIR "/resources/examples/one-small-gpu.stoker";
        const QByteArray advice = test::runCli({"advise", approved, "--format", "json"}).output;
        QVERIFY(!QJsonDocument::fromJson(advice)["sign_off"]["changed_prices"].toArray().isEmpty());
        QCOMPARE(faultIn(advice), "");
        const QByteArray diff = test::runCli({"diff", approved, other, "--format", "json"}).output;
        QVERIFY(!QJsonDocument::fromJson(diff)["changed_inputs"].toArray().isEmpty());
        QCOMPARE(faultIn(diff, "comparison"), "");
    }

    void allowsTheUnknownAndRefusesWhatIsWrong() {
        QByteArray results = resultsOf(test::awkwardlyNamed());
        QVERIFY(results.contains("\"total_usd\": null") && faultIn(results).isEmpty());
        QVERIFY(
            faultIn(QByteArray(results).replace("\"epochs\":", "\"new\": 1, \"epochs\":")).contains("new"));
        QVERIFY(faultIn(results.replace("\"per\": \"run\"", "\"per\": \"week\"")).contains("[per]"));
    }

    void aFixNamesInputsAsAScenarioWritesThem() {
        training::Advice advice = test::advised(test::exampleNamed("one-small-gpu"));
        advice.options.front().findings = {
            {.fix = Fix{"Save less often", {{"checkpoint.every", 2 * units::hour}, {"goal.posix", false}}}},
            {}};
        const QByteArray results = QByteArray::fromStdString(report::adviceJson(advice));
        const QJsonValue findings = QJsonDocument::fromJson(results)["options"][0]["findings"];
        QCOMPARE(findings[0]["cure"]["inputs"].toObject(),
                 QJsonObject({{"checkpoint.every", "2 h"}, {"goal.posix", false}}));
        QVERIFY(findings[1]["cure"].isUndefined() && faultIn(results).isEmpty());
    }
};

STOKER_TEST(ResultsSchemaTest)

} // namespace stoker

#include "results_schema_test.moc"
