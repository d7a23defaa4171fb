#include "core/report/advice_report.h"
#include "core/report/json_figures.h"

namespace stoker {
namespace {

using Json = nlohmann::ordered_json;

Json typed(const char* type, const char* description = nullptr) {
    Json schema{{"type", type}};
    if (description != nullptr) {
        schema["description"] = description;
    }
    return schema;
}

Json aText(const char* description = nullptr) {
    return typed("string", description);
}

Json aNumber(const char* description = nullptr) {
    return typed("number", description);
}

Json aFlag(const char* description = nullptr) {
    return typed("boolean", description);
}

Json orNull(Json schema) {
    schema["type"] = Json::array({schema["type"], "null"});
    if (schema.contains("enum")) {
        schema["enum"].push_back(nullptr);
    }
    return schema;
}

template <SpeltEnum Enum>
Json oneOfWords(const char* description = nullptr) {
    Json schema = aText(description);
    schema["enum"] = spellings(Enum{});
    return schema;
}

Json aListOf(Json items, const char* description = nullptr) {
    Json schema = typed("array", description);
    schema["items"] = std::move(items);
    return schema;
}

Json aRange() {
    Json schema = aListOf(aNumber(), "Low and high: meant to hold the truth four times in five.");
    schema.update({{"minItems", 2}, {"maxItems", 2}});
    return schema;
}

/// Left open, since later releases add fields.
Json aRecord(const Json& required, const Json& optional = Json::object()) {
    Json schema{{"type", "object"}, {"required", Json::array()}, {"properties", required}};
    for (const auto& field : required.items()) {
        schema["required"].push_back(field.key());
    }
    schema["properties"].update(optional);
    return schema;
}

Json definedAs(const std::string& name) {
    return {{"$ref", "#/definitions/" + name}};
}

Json costSchema() {
    const Json line = aRecord({{"service", aText()},
                               {"item", aText()},
                               {"quantity", aNumber()},
                               {"unit", aText()},
                               {"unit_price_usd", orNull(aNumber("Null if unknown."))},
                               {"usd", orNull(aNumber("quantity × unit_price_usd"))},
                               {"per", oneOfWords<Per>()},
                               {"kind", oneOfWords<CostKind>()},
                               {"purpose", aText()},
                               {"region", aText()},
                               {"source", orNull(aText())},
                               {"as_of", orNull(aText())},
                               {"confidence", orNull(oneOfWords<Confidence>())},
                               {"negotiated", aFlag()}});
    return aRecord({{"run_usd", orNull(aNumber("Of one run. Every sum is null if a price is unknown."))},
                    {"month_usd", orNull(aNumber("Standing cost, paid even while nothing runs."))},
                    {"once_usd", orNull(aNumber())},
                    {"total_usd", orNull(aNumber("once_usd + billed_months × month_usd + runs × run_usd"))},
                    {"month_with_runs_usd", orNull(aNumber("month_usd + runs ÷ billed_months × run_usd"))},
                    {"year_usd", orNull(aNumber("12 × month_with_runs_usd"))},
                    {"runs", aNumber()},
                    {"billed_months", aNumber()},
                    {"lines", aListOf(line)}});
}

Json findingSchema() {
    const Json cure =
        aRecord({{"label", aText()},
                 {"inputs", typed("object", "Values to enter, by keys such as network.s3_path.")}});
    return aRecord({{"code", aText("Stable, for scripts to match on.")},
                    {"severity", oneOfWords<Severity>()},
                    {"text", aText()},
                    {"remedy", aText()},
                    {"usd_at_stake", orNull(aNumber("Over all runs."))},
                    {"seconds_at_stake", orNull(aNumber("Of one run."))}},
                   {{"cure", cure}});
}

Json phaseSchema() {
    return aRecord({{"kind", oneOfWords<PhaseKind>()},
                    {"seconds", aNumber()},
                    {"computing_seconds", aNumber()},
                    {"gpus_rented", aFlag()},
                    {"limit", oneOfWords<Limit>()},
                    {"epochs", aNumber()},
                    {"bytes_per_second", aNumber()},
                    {"cache_hit_ratio", aNumber()}});
}

Json rangesSchema() {
    Json ranges = Json::object();
    for (const char* key : {"total_usd", "run_usd", "once_usd"}) {
        ranges[key] = orNull(aRange());
    }
    for (const char* key :
         {"run_seconds", "elapsed_seconds", "preparation_seconds", "startup_seconds", "first_epoch_seconds",
          "last_epoch_seconds", "checkpoint_pause_seconds", "gpu_utilization", "read_bytes_per_second"}) {
        ranges[key] = definedAs("range");
    }
    ranges["latency_seconds"] = aRecord({{"p50", definedAs("range")}, {"p99", definedAs("range")}});
    return aRecord(ranges);
}

Json optionSchema() {
    const Json tier = aRecord({{"role", aText()},
                               {"service", aText()},
                               {"title", aText()},
                               {"detail", aText()},
                               {"flow", aText()},
                               {"flow_detail", aText()}});
    const Json resource = aRecord({{"name", aText()},
                                   {"limit", oneOfWords<Limit>()},
                                   {"capacity", aText()},
                                   {"utilization", aNumber()}});
    return aRecord({{"id", aText("Depends only on the layout, unless the user named it.")},
                    {"name", aText()},
                    {"sentence", aText("What to build.")},
                    {"layout", typed("object", "Fully sized, as in a scenario's layouts.")},
                    {"users_own", aFlag()},
                    {"meets_goal", aFlag()},
                    {"unmet", aListOf(aText())},
                    {"why_not", orNull(aText("Why it lost."))},
                    {"on_frontier", aFlag("Nothing cheaper is as fast.")},
                    {"run_seconds", aNumber("The time for which the GPUs are rented in one run.")},
                    {"run_seconds_range", definedAs("range")},
                    {"elapsed_seconds", aNumber("One run, from creating its storage to deleting it.")},
                    {"preparation_seconds", aNumber("Once, before the first run.")},
                    {"startup_seconds", aNumber("Rented time before the first step.")},
                    {"first_epoch_seconds", aNumber()},
                    {"last_epoch_seconds", aNumber()},
                    {"checkpoint_pause_seconds", aNumber()},
                    {"gpu_utilization", aNumber("The share of run_seconds spent computing.")},
                    {"read_bytes_per_second", aNumber("Delivered to all GPUs in the last epoch.")},
                    {"read_from_storage_bytes", aNumber()},
                    {"cache_hit_ratio", aNumber()},
                    {"reads_in_flight_per_worker", aNumber()},
                    {"latency_seconds", aRecord({{"p50", aNumber()}, {"p99", aNumber()}})},
                    {"bottleneck", oneOfWords<Limit>()},
                    {"calibrated", aFlag("Published measurements back its storage service.")},
                    {"ranges", rangesSchema()},
                    {"cost", definedAs("cost")},
                    {"findings", aListOf(findingSchema(), "The gravest first.")},
                    {"tiers", aListOf(tier)},
                    {"preparation", aListOf(definedAs("phase"))},
                    {"phases", aListOf(definedAs("phase"))},
                    {"resources", aListOf(resource)}});
}

Json jobSchema() {
    return aRecord({{"name", aText()},
                    {"region", aText()},
                    {"instance", aText()},
                    {"nodes", aNumber()},
                    {"gpus", aNumber()},
                    {"files", aNumber()},
                    {"bytes", aNumber()},
                    {"epochs", aNumber()},
                    {"demand_bytes_per_second", aNumber()},
                    {"compute_seconds", aNumber()}});
}

Json pricesSchema() {
    return aRecord({{"version", aText()}, {"as_of", aText()}});
}

Json snapshotSchema() {
    return aRecord(
        {{"signed_off", aFlag("The figures are the approved ones, not today's.")},
         {"model", aText()},
         {"prices", pricesSchema()},
         {"id", aText()},
         {"name", aText()},
         {"layout", typed("object")},
         {"run_seconds", aNumber()},
         {"elapsed_seconds", aNumber()},
         {"gpu_utilization", aNumber()},
         {"cost", definedAs("cost")},
         {"winner", orNull(aRecord({{"id", aText()}, {"name", aText()}, {"total_usd", aNumber()}}))}});
}

Json comparisonSchema() {
    const Json difference =
        aRecord({{"total_usd", orNull(aNumber("After less before: the sum of the other four."))},
                 {"prices_usd", orNull(aNumber())},
                 {"workload_usd", orNull(aNumber())},
                 {"model_usd", orNull(aNumber())},
                 {"layout_usd", orNull(aNumber())}});
    const Json price = aRecord({{"region", aText()},
                                {"service", aText()},
                                {"item", aText()},
                                {"unit", aText()},
                                {"tier_from", orNull(aNumber())},
                                {"before_usd", aNumber()},
                                {"after_usd", orNull(aNumber("Null if it is no longer known."))}});
    const Json input = aRecord({{"key", aText()}, {"before", orNull(aText())}, {"after", orNull(aText())}});
    const Json charge = aRecord({{"service", aText()},
                                 {"item", aText()},
                                 {"purpose", aText()},
                                 {"before_usd", aNumber()},
                                 {"after_usd", aNumber()}});
    return aRecord({{"format", {{"const", resultFormat}}},
                    {"approval", orNull(aRecord({{"by", aText()}, {"date", aText()}, {"note", aText()}}))},
                    {"difference", difference},
                    {"winner_changed", aFlag()},
                    {"changed_prices", aListOf(price)},
                    {"changed_inputs", aListOf(input)},
                    {"changed_charges", aListOf(charge, "Over all runs, the greatest change first.")},
                    {"notes", aListOf(aText())},
                    {"before", definedAs("snapshot")},
                    {"after", definedAs("snapshot")}});
}

} // namespace

std::string adviceSchema() {
    const Json assumption =
        aRecord({{"key", aText()},
                 {"value", {{"description", "Of the key's own type; quantities are bare numbers."}}},
                 {"text", aText()},
                 {"why", aText()}});
    Json schema{
        {"$schema", "http://json-schema.org/draft-07/schema#"},
        {"title", "Stoker advice"},
        {"description", "What stoker-cli advise --format json prints, in bytes, seconds and US dollars."}};
    schema.update(aRecord({{"format", {{"const", resultFormat}}},
                           {"prices", pricesSchema()},
                           {"job", jobSchema()},
                           {"assumptions", aListOf(assumption)},
                           {"headline", aText()},
                           {"subline", aText()},
                           {"recommended", orNull(aText("An option's id; null if nothing meets the goal."))},
                           {"options", aListOf(definedAs("option"), "Best first.")},
                           {"ruled_out", aListOf(aRecord({{"service", aText()}, {"reason", aText()}}))}},
                          {{"sign_off", definedAs("comparison")}}));
    schema["definitions"] = {{"option", optionSchema()},         {"cost", costSchema()},
                             {"phase", phaseSchema()},           {"range", aRange()},
                             {"comparison", comparisonSchema()}, {"snapshot", snapshotSchema()}};
    schema["definitions"]["comparison"]["description"] = "What stoker-cli diff --format json prints.";
    return resultText(schema);
}

} // namespace stoker
