#include "core/report/what_if/sweep_text.h"

#include "core/base/csv_writer.h"
#include "core/scenario/value_json.h"

#include <nlohmann/json.hpp>

#include <array>

namespace stoker {
namespace {

using Json = nlohmann::ordered_json;

constexpr int sweepFormat = 1;
constexpr std::array leaderColumns{"recommended",     "name",      "service",     "approach",
                                   "meets_goal",      "total_usd", "run_seconds", "elapsed_seconds",
                                   "gpu_utilization", "bottleneck"};

std::string_view baseUnitOf(const Input& input) {
    switch (input.kind) {
    case InputKind::Size:
    case InputKind::FileSize:
        return "bytes";
    case InputKind::Time:
        return "seconds";
    case InputKind::Rate:
        return "bytes_per_second";
    case InputKind::Dollars:
        return "usd";
    default:
        return "";
    }
}

std::string problemOf(const Result<Outcome>& cell) {
    if (!cell) {
        return cell.error().text();
    }
    return cell->leader() == nullptr ? "No layout can be built." : "";
}

void writeLeaderCells(CsvWriter& csv, const Contender& leader) {
    csv.text(leader.eligible ? leader.id : "")
        .text(leader.name)
        .text(leader.layout.storage.service)
        .text(leader.approach)
        .flag(leader.eligible)
        .money(leader.total)
        .number(leader.run / units::second)
        .number(leader.elapsed / units::second)
        .number(leader.gpuUtilization)
        .text(nameOf(leader.bottleneck));
}

Json contenderJson(const Contender& each) {
    return {{"id", each.id},
            {"name", each.name},
            {"service", each.layout.storage.service},
            {"approach", each.approach},
            {"meets_goal", each.eligible},
            {"total_usd", each.total ? numberToJson(each.total->dollars()) : Json()},
            {"run_seconds", numberToJson(each.run / units::second)},
            {"elapsed_seconds", numberToJson(each.elapsed / units::second)},
            {"gpu_utilization", numberToJson(each.gpuUtilization)},
            {"bottleneck", nameOf(each.bottleneck)}};
}

Json pointJson(const Sweep& swept, std::size_t index) {
    const Result<Outcome>& cell = swept.cells[index];
    Json point{{"values", Json::object()}, {"recommended", nullptr}, {"options", Json::array()}};
    for (const Variation& variation : swept.variationsAt(index)) {
        point["values"][std::string(variation.input->key)] = numberToJson(magnitudeOf(variation.value));
    }
    if (const std::string problem = problemOf(cell); !problem.empty()) {
        point["error"] = problem;
        return point;
    }
    if (const Contender* winner = cell->winner()) {
        point["recommended"] = winner->id;
    }
    for (const Contender& each : cell->contenders) {
        point["options"].push_back(contenderJson(each));
    }
    point["instance"] = cell->instance;
    point["unfit_layouts"] = cell->unfit;
    return point;
}

Json reignJson(const Reign& reign) {
    const auto end = [](const std::optional<Value>& value) {
        return value ? numberToJson(magnitudeOf(*value)) : Json();
    };
    const auto text = [](const std::string& words) { return words.empty() ? Json() : Json(words); };
    return {{"approach", text(reign.approach)},
            {"service", text(reign.service)},
            {"from", end(reign.from)},
            {"to", end(reign.to)},
            {"text", reign.sentence}};
}

} // namespace

std::string sweepCsv(const Sweep& swept) {
    CsvWriter csv;
    for (const Axis& axis : swept.axes) {
        csv.text(axis.input->key);
    }
    for (const char* column : leaderColumns) {
        csv.text(column);
    }
    csv.text("error").endRow();
    for (std::size_t index = 0; index < swept.cells.size(); ++index) {
        for (const Variation& variation : swept.variationsAt(index)) {
            csv.number(magnitudeOf(variation.value));
        }
        const std::string problem = problemOf(swept.cells[index]);
        if (problem.empty()) {
            writeLeaderCells(csv, *swept.cells[index]->leader());
        } else {
            std::ranges::for_each(leaderColumns, [&](const char* /*column*/) { csv.text(""); });
        }
        csv.text(problem).endRow();
    }
    return csv.content();
}

std::string sweepJson(const Sweep& swept, std::span<const Reign> reigns, const PriceBook& prices) {
    Json json{{"format", sweepFormat},
              {"prices", {{"version", prices.version()}, {"as_of", prices.asOf()}}},
              {"axes", Json::array()},
              {"points", Json::array()},
              {"break_evens", Json::array()}};
    for (const Axis& axis : swept.axes) {
        Json values = Json::array();
        for (const Value& value : axis.values) {
            values.push_back(numberToJson(magnitudeOf(value)));
        }
        json["axes"].push_back(
            {{"key", axis.input->key}, {"unit", baseUnitOf(*axis.input)}, {"values", values}});
    }
    for (std::size_t index = 0; index < swept.cells.size(); ++index) {
        json["points"].push_back(pointJson(swept, index));
    }
    for (const Reign& reign : reigns) {
        json["break_evens"].push_back(reignJson(reign));
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace stoker
