#include "core/base/text.h"
#include "core/providers/benchmarks/case_keys.h"
#include "tests/core/providers/benchmarks/benchmarks.h"
#include "tests/support/test.h"

#include <random>

namespace stoker {

class CaseFormatTest : public QObject {
    Q_OBJECT

    std::mt19937 random_{4};

    /// A third of the keys are left out, and figures range from nothing to the absurd.
    nlohmann::json randomObject(std::string_view name) {
        using enum benchmarks::CaseKey::Kind;
        nlohmann::json object = nlohmann::json::object();
        for (const benchmarks::CaseKey& key : benchmarks::caseKeys(name)) {
            const std::string label(key.name);
            const bool required = label == "service" || label == "client" || label == "operation" ||
                                  label == "metric" || label == "kind";
            if (key.kind == Ignored || key.kind == Label || (!required && random_() % 3 == 0) ||
                (label == "deployment" && random_() % 4 != 0)) {
                continue;
            }
            const auto words = splitAt(key.words, " ");
            const auto digits = static_cast<double>(random_() % (key.kind == Number ? 5 : 16));
            if (key.kind == Word) {
                object[label] = words[random_() % words.size()];
            } else if (key.kind == Flag) {
                object[label] = random_() % 2 == 0;
            } else {
                object[label] = std::pow(10, digits) * static_cast<double>(random_() % 10);
            }
        }
        return object;
    }

    static void compareKeys(const nlohmann::json& properties, std::string_view name) {
        const auto keys = benchmarks::caseKeys(name);
        QCOMPARE(keys.size(), properties.size());
        for (const auto& [label, property] : properties.items()) {
            const auto key = std::ranges::find(keys, label, &benchmarks::CaseKey::name);
            QVERIFY2(key != keys.end(), label.c_str());
            const auto words = splitAt(key->words, " ");
            for (const auto& word : property.value("enum", nlohmann::json::array())) {
                QVERIFY2(key->kind != benchmarks::CaseKey::Kind::Word || word.is_null() ||
                             std::ranges::count(words, lowered(word.get<std::string>()), lowered) == 1,
                         label.c_str());
            }
            if (property.contains("properties")) {
                compareKeys(property.at("properties"), label);
            }
        }
    }

private slots:
    void knowsEveryKeyAndValueOfTheSchema() {
        const std::string schema = test::sourceText("../shared/clouds/measurements.schema.json");
        if (schema.empty()) {
            QSKIP("The reference schema is absent.");
        }
        compareKeys(nlohmann::json::parse(schema)["definitions"]["case"]["properties"], "case");
    }

    void everyInputIsDocumented() {
        const std::string page = test::sourceText("docs/predict.md");
        for (const char* object : {"case", "storage", "clients", "data", "compute", "measured"}) {
            for (const benchmarks::CaseKey& key : benchmarks::caseKeys(object)) {
                const std::string name(key.name);
                QVERIFY2(page.find("`" + name + "`") != std::string::npos, name.c_str());
            }
        }
    }

    void anyValidCaseGetsAnOrderedRangeOrAnError() {
        int predicted = 0;
        for (int count = 0; count < 1500; ++count) {
            nlohmann::json json = randomObject("case");
            json["id"] = "x";
            for (const char* object : {"storage", "clients", "data", "compute", "measured"}) {
                json[object] = randomObject(object);
            }
            if (random_() % 3 == 0) {
                json["storage"][random_() % 2 == 0 ? "origin" : "destination"] = randomObject("origin");
            }
            if (const auto prediction = test::predictJson(json)) {
                ++predicted;
                QVERIFY2(prediction->low > 0 && prediction->low <= prediction->likely &&
                             prediction->likely <= prediction->high && std::isfinite(prediction->high),
                         json.dump().c_str());
            } else {
                QVERIFY2(!prediction.error().place.empty(), json.dump().c_str());
            }
        }
        QVERIFY(predicted > 200);
    }

    void resultsIdsAndFreeTextChangeNothing() {
        const auto published =
            nlohmann::json::parse(test::sourceText("resources/measurements/published.json"));
        for (nlohmann::json json : published) {
            const benchmarks::Prediction before = test::predictJson(json).value();
            json.merge_patch(test::quotedJson("{'id': 'other', 'source_id': 'other', 'source': 'other', "
                                              "'group': 'other', 'quality': null, 'note': '1 GB/s',"
                                              " 'assumed': ['5 ms'], 'clients': {'tool': 'fio'}, 'measured': "
                                              "{'value': 7, 'unit': 'seconds', 'range': [1, 9],"
                                              " 'as_published': '7 s', 'also': {'job_seconds': 3}}}"));
            const benchmarks::Prediction after = test::predictJson(json).value();
            QVERIFY(before.low == after.low && before.likely == after.likely && before.high == after.high);
        }
    }
};

STOKER_TEST(CaseFormatTest)

} // namespace stoker

#include "case_format_test.moc"
