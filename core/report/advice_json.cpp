#include "core/report/advice_report.h"
#include "core/scenario/value_json.h"
#include "core/storage/registry.h"

#include <nlohmann/json.hpp>

namespace stoker {
namespace {

using Json = nlohmann::ordered_json;

constexpr int resultFormat = 1;

Json plain(double number) {
    return numberToJson(number);
}

Json plain(Money amount) {
    return numberToJson(amount.dollars());
}

template <int B, int T>
Json plain(Quantity<B, T> quantity) {
    return numberToJson(quantity.inBaseUnits());
}

template <typename T>
Json plain(const std::optional<T>& value) {
    return value ? plain(*value) : Json();
}

template <typename T>
Json plain(const Range<T>& range) {
    return Json::array({plain(range.low), plain(range.high)});
}

template <typename T>
Json listOf(const std::vector<T>& items, Json (*write)(const T&)) {
    Json list = Json::array();
    for (const T& item : items) {
        list.push_back(write(item));
    }
    return list;
}

Json assumptionJson(const Assumption& assumption) {
    const Input anyInput;
    const Json value = std::visit(
        [&]<typename T>(const T& held) {
            if constexpr (requires { held.inBaseUnits(); } || std::is_same_v<T, Money>) {
                return plain(held);
            } else {
                return valueToJson(anyInput, assumption.value);
            }
        },
        assumption.value);
    return {{"key", assumption.key},
            {"value", value},
            {"text", inputText(anyInput, assumption.value)},
            {"why", assumption.why}};
}

Json costLineJson(const CostLine& line) {
    const bool priced = line.unitPrice.has_value();
    return {{"service", line.service},
            {"item", line.item},
            {"quantity", plain(line.quantity)},
            {"unit", line.unit},
            {"unit_price_usd", plain(line.unitPrice)},
            {"usd", plain(line.amount)},
            {"per", nameOf(line.per)},
            {"kind", nameOf(line.kind)},
            {"purpose", line.purpose},
            {"region", line.region},
            {"source", priced ? Json(line.provenance.source) : Json()},
            {"as_of", priced ? Json(line.provenance.date) : Json()},
            {"confidence", priced ? Json(nameOf(line.provenance.confidence)) : Json()},
            {"negotiated", line.negotiated}};
}

Json costJson(const Cost& cost) {
    const auto total = [&](Money CostTotals::* part) {
        return cost.totals ? plain(*cost.totals.*part) : Json();
    };
    return {{"run_usd", total(&CostTotals::run)},
            {"month_usd", total(&CostTotals::month)},
            {"once_usd", total(&CostTotals::once)},
            {"total_usd", total(&CostTotals::total)},
            {"runs", plain(cost.runs)},
            {"billed_months", plain(cost.billedMonths)},
            {"lines", listOf(cost.lines, costLineJson)}};
}

Json findingJson(const Finding& finding) {
    return {{"code", finding.code},
            {"severity", nameOf(finding.severity)},
            {"text", finding.text},
            {"remedy", finding.remedy},
            {"usd_at_stake", plain(finding.moneyAtStake)},
            {"seconds_at_stake", plain(finding.timeAtStake)}};
}

Json phaseJson(const Phase& phase) {
    return {{"kind", nameOf(phase.kind)},
            {"seconds", plain(phase.duration)},
            {"computing_seconds", plain(phase.computing)},
            {"gpus_rented", rentsGpus(phase.kind)},
            {"limit", nameOf(phase.limit)},
            {"epochs", plain(phase.epochs)},
            {"bytes_per_second", plain(phase.rate)},
            {"cache_hit_ratio", plain(phase.hitRatio)}};
}

Json resourceJson(const ResourceUse& resource) {
    return {{"name", resource.name},
            {"limit", nameOf(resource.limit)},
            {"capacity", resource.capacity},
            {"utilization", plain(resource.utilization)}};
}

Json tierJson(const Tier& tier) {
    return {{"role", tier.role},     {"service", tier.service}, {"title", tier.title},
            {"detail", tier.detail}, {"flow", tier.flow},       {"flow_detail", tier.flowDetail}};
}

Json ruledOutJson(const RuledOut& family) {
    return {{"service", family.service}, {"reason", family.reason}};
}

Json rangesJson(const Option& option) {
    const Ranges& ranges = option.ranges;
    const auto ifPriced = [&](const Range<Money>& range) {
        return option.cost.totals ? plain(range) : Json();
    };
    return {{"total_usd", ifPriced(ranges.total)},
            {"run_usd", ifPriced(ranges.runCost)},
            {"once_usd", ifPriced(ranges.onceCost)},
            {"run_seconds", plain(ranges.run)},
            {"elapsed_seconds", plain(ranges.elapsed)},
            {"preparation_seconds", plain(ranges.preparation)},
            {"startup_seconds", plain(ranges.startup)},
            {"first_epoch_seconds", plain(ranges.firstEpoch)},
            {"last_epoch_seconds", plain(ranges.lastEpoch)},
            {"checkpoint_pause_seconds", plain(ranges.checkpointPause)},
            {"gpu_utilization", plain(ranges.gpuUtilization)},
            {"read_bytes_per_second", plain(ranges.readRate)},
            {"latency_seconds", {{"p50", plain(ranges.latencyP50)}, {"p99", plain(ranges.latencyP99)}}}};
}

Json optionJson(const Option& option) {
    const RunFigures& figures = option.figures;
    return {{"id", option.id},
            {"name", option.name},
            {"sentence", option.sentence},
            {"layout", layoutToJson(option.layout, serviceInputs())},
            {"users_own", option.usersOwn},
            {"meets_goal", option.meetsGoal()},
            {"unmet", option.unmet},
            {"why_not", option.whyNot.empty() ? Json() : Json(option.whyNot)},
            {"on_frontier", option.onFrontier},
            {"run_seconds", plain(figures.run)},
            {"run_seconds_range", plain(option.ranges.run)},
            {"elapsed_seconds", plain(figures.elapsed)},
            {"preparation_seconds", plain(figures.preparation)},
            {"startup_seconds", plain(figures.startup)},
            {"first_epoch_seconds", plain(figures.firstEpoch)},
            {"last_epoch_seconds", plain(figures.lastEpoch)},
            {"checkpoint_pause_seconds", plain(figures.checkpointPause)},
            {"gpu_utilization", plain(figures.gpuUtilization)},
            {"read_bytes_per_second", plain(figures.readRate)},
            {"read_from_storage_bytes", plain(figures.readFromStorage)},
            {"cache_hit_ratio", plain(figures.hitRatio)},
            {"reads_in_flight_per_worker", plain(figures.readsInFlightPerWorker)},
            {"latency_seconds", {{"p50", plain(figures.latencyP50)}, {"p99", plain(figures.latencyP99)}}},
            {"bottleneck", nameOf(figures.bottleneck)},
            {"calibrated", option.calibrated},
            {"ranges", rangesJson(option)},
            {"cost", costJson(option.cost)},
            {"findings", listOf(option.findings, findingJson)},
            {"tiers", listOf(option.tiers, tierJson)},
            {"preparation", listOf(option.preparation, phaseJson)},
            {"phases", listOf(option.phases, phaseJson)},
            {"resources", listOf(option.resources, resourceJson)}};
}

Json jobJson(const Job& job) {
    return {{"name", job.name},
            {"region", job.region},
            {"instance", job.cluster.instance.type},
            {"nodes", plain(job.cluster.nodes)},
            {"gpus", plain(job.cluster.gpus)},
            {"files", plain(job.dataset.files.files())},
            {"bytes", plain(job.dataset.files.bytes())},
            {"epochs", plain(job.training.epochs)},
            {"demand_bytes_per_second", plain(job.byteDemand())},
            {"compute_seconds", plain(job.computeTime())}};
}

} // namespace

std::string adviceJson(const Advice& advice) {
    const Json result{{"format", resultFormat},
                      {"prices", {{"version", advice.priceVersion}, {"as_of", advice.pricesAsOf}}},
                      {"job", jobJson(advice.job)},
                      {"assumptions", listOf(advice.job.assumptions, assumptionJson)},
                      {"headline", advice.headline},
                      {"subline", advice.subline},
                      {"recommended", advice.recommended ? Json(*advice.recommended) : Json()},
                      {"options", listOf(advice.options, optionJson)},
                      {"ruled_out", listOf(advice.ruledOut, ruledOutJson)}};
    return result.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace stoker
