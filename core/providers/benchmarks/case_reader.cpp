#include "core/base/quantity_text.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/providers/benchmarks/case.h"
#include "core/providers/benchmarks/case_keys.h"
#include "core/providers/benchmarks/other_providers.h"
#include "core/scenario/file/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stoker::benchmarks {
namespace {

using CaseJson = nlohmann::ordered_json;

const CaseJson& caseMember(const CaseJson& object, const char* key) {
    static const CaseJson absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::string caseText(const CaseJson& object, const char* key) {
    const CaseJson& member = caseMember(object, key);
    return member.is_string() ? member.get<std::string>() : std::string();
}

/// Spreadsheets and scripts write numbers as text too.
std::optional<double> caseNumber(const CaseJson& json) {
    if (json.is_string()) {
        const auto number = parseNumber(json.get<std::string>());
        return number ? std::optional(*number) : std::nullopt;
    }
    return json.is_number() ? std::optional(json.get<double>()) : std::nullopt;
}

Result<Value> readCaseWord(const CaseKey& key, const CaseJson& json, const std::string& place) {
    if (!json.is_string()) {
        return badInput(place, "This is not text.", "Put it in quotation marks.");
    }
    std::string word(trimmed(json.get_ref<const std::string&>()));
    const auto allowed = splitAt(key.words, " ");
    for (const std::string_view each : allowed) {
        word = equalIgnoringCase(each, word) ? std::string(each) : word;
    }
    if (key.kind == CaseKey::Kind::Word && std::ranges::find(allowed, word) == allowed.end()) {
        return badInput(place, fmt::format("{} is not one of its values.", inQuotes(word)),
                        didYouMean(word, std::vector<std::string>(allowed.begin(), allowed.end()),
                                   "They are listed in docs/predict.md."));
    }
    return word;
}

Result<Value> readCaseValue(const CaseKey& key, const CaseJson& json, const std::string& place) {
    using enum CaseKey::Kind;
    if (key.kind == Word || key.kind == Label) {
        return readCaseWord(key, json, place);
    }
    if (key.kind == Flag) {
        return json.is_boolean() ? Result<Value>(json.get<bool>())
                                 : badInput(place, "This is not a flag.", "Write true or false.");
    }
    const double number = caseNumber(json).value_or(-1);
    if (number < 0) {
        return badInput(place, "This is not a number of zero or more.", "Write it plain, without a unit.");
    }
    switch (key.kind) {
    case Size:
        return number * units::byte;
    case Time:
        return number * units::second;
    case Rate:
        return number * units::bytePerSecond;
    default:
        return number;
    }
}

/// The inputs among an object's members. `path` ends in a dot unless it is empty.
Result<Values> readCaseObject(const CaseJson& object, std::string_view name, const std::string& path,
                              std::initializer_list<const char*> required) {
    if (!object.is_object() && !object.is_null()) {
        return badInput(std::string(name), "This is not an object.", "See docs/predict.md.");
    }
    const auto keys = caseKeys(name);
    Values values;
    for (const auto& [key, json] : object.items()) {
        const auto known = std::ranges::find(keys, key, &CaseKey::name);
        if (known == keys.end()) {
            std::vector<std::string> names;
            std::ranges::transform(keys, std::back_inserter(names),
                                   [](const CaseKey& each) { return std::string(each.name); });
            return badInput(path + printable(key), "There is no such key.",
                            didYouMean(key, names, "The keys are listed in docs/predict.md."));
        }
        if (known->kind == CaseKey::Kind::Ignored || json.is_null() ||
            (caseNumber(json) == 0 && !known->zeroCounts)) {
            continue;
        }
        auto value = readCaseValue(*known, json, path + key);
        if (!value) {
            return failure(value);
        }
        values.set(key, std::move(*value));
    }
    for (const char* key : required) {
        if (!values.has(key)) {
            return badInput(path + key, "This key is required.", "Add it.");
        }
    }
    return values;
}

Result<Benchmark> readBenchmark(const CaseJson& json) {
    Benchmark benchmark;
    Values top;
    Values measured;
    Result<> status;
    const auto read = [&](Values& into, const CaseJson& object, std::string_view name,
                          const std::string& path, std::initializer_list<const char*> required = {}) {
        if (status) {
            status = readCaseObject(object, name, path, required).map([&](Values values) {
                into = std::move(values);
            });
        }
    };
    const CaseJson& storage = caseMember(json, "storage");
    read(top, json, "case", "", {"kind"});
    read(benchmark.storage, storage, "storage", "storage.", {"service", "client"});
    if (const CaseJson& origin = caseMember(storage, "origin"); !origin.is_null()) {
        read(benchmark.origin, origin, "origin", "storage.origin.", {"service"});
    }
    if (const CaseJson& destination = caseMember(storage, "destination"); !destination.is_null()) {
        read(benchmark.destination, destination, "destination", "storage.destination.", {"service"});
    }
    read(benchmark.clients, caseMember(json, "clients"), "clients", "clients.");
    read(benchmark.data, caseMember(json, "data"), "data", "data.", {"operation"});
    read(benchmark.compute, caseMember(json, "compute"), "compute", "compute.");
    read(measured, caseMember(json, "measured"), "measured", "measured.", {"metric"});
    return status.map([&] {
        benchmark.kind = top.text("kind");
        benchmark.year = top.get<double>("year");
        benchmark.metric = *named<Metric>(measured.text("metric"));
        return withImpliedKeys(benchmark);
    });
}

} // namespace

Result<std::vector<BenchmarkCase>> readBenchmarkCases(std::string_view text) {
    const auto file = parseTolerantJson(text);
    if (!file) {
        return failure(file);
    }
    if (!file->is_array()) {
        return badInput("", "This is not a list of cases.",
                        "Put them between [ and ], even if there is one.");
    }
    std::vector<BenchmarkCase> cases;
    for (const CaseJson& json : *file) {
        if (caseText(json, "id").empty()) {
            return badInput(fmt::format("[{}].id", cases.size()), "This case has no id.", "Give it a name.");
        }
        const CaseJson& measured = caseMember(json, "measured");
        const auto value = caseNumber(caseMember(measured, "value"));
        cases.push_back({.id = caseText(json, "id"),
                         .metric = lowered(trimmed(caseText(measured, "metric"))),
                         .benchmark = readBenchmark(json),
                         .measured = value > 0 ? value : std::nullopt,
                         .source = caseText(json, "source_id"),
                         .group = caseText(json, "group"),
                         .complete = equalIgnoringCase(trimmed(caseText(json, "quality")), "complete")});
    }
    return cases;
}

} // namespace stoker::benchmarks
