#include "core/report/serving/tables.h"

#include "core/report/training/answer/answer.h"
#include "core/report/training/answer/choices.h"
#include "core/report/training/answer/work.h"
#include "core/report/training/phrases.h"
#include "core/report/training/tables/tables.h"
#include "core/report/training/tiles.h"
#include "core/serving/bill.h"
#include "core/serving/words.h"

#include <fmt/format.h>

namespace stoker::report {
namespace {

std::string timeRangeText(Range<Duration> range) {
    const std::string high = formatDuration(range.high);
    return likelyRange(withoutSharedUnit(formatDuration(range.low), high), high);
}

/// What the cloud bills for keeping and reading, and so without the GPUs.
Money feesOf(const Cost& cost) {
    return cost.overAllRuns(CostKind::Storage) + cost.overAllRuns(CostKind::Access);
}

ReportRow wayRow(const serving::Advice& advice, const serving::Option& option) {
    const auto timeCell = [&](Duration time, const char* figure) {
        return ReportCell{.text = option.start ? formatDuration(time) : "",
                          .sortValue = time / units::second,
                          .why = {option.id, figure}};
    };
    ReportCell name{.text = option.name, .swatch = option.service, .why = {option.id}};
    if (!option.meetsGoal() || !option.objections.empty()) {
        name.pill = option.meetsGoal() ? "Objection" : "Misses the goal";
        name.pillTone = option.meetsGoal() ? Tone::Warning : Tone::Bad;
    }
    return {.cells = {{.text = choiceLabel(advice, option),
                       .tone = advice.recommended == option.id ? Tone::Accent : Tone::Plain,
                       .strong = true,
                       .sortValue = static_cast<double>(placeInRanking(advice, option)),
                       .why = {option.id, "decision_usd"}},
                      name,
                      timeCell(option.weights(), "weights_seconds"),
                      timeCell(option.coldStart(), "cold_start_seconds"),
                      moneyCell(option.total() ? std::optional(feesOf(option.cost)) : std::nullopt,
                                {option.id, "total_usd"}),
                      moneyCell(option.total(), {option.id, "total_usd"})},
            .note = advice.recommended == option.id ? changeSentence(advice, option) : reasonsAgainst(option),
            .id = option.id};
}

} // namespace

std::string servingSentence(const serving::Workload& workload) {
    std::vector<std::string> sentences;
    if (const auto& model = workload.model) {
        sentences.push_back(
            fmt::format("{}{} of weights on {} × {} ({}) in {}, with {} at once and {} a month.",
                        model->name.empty() ? "" : model->name + ", ", formatBytes(model->size()),
                        formatWhole(workload.cluster.gpus), workload.node().gpu, workload.node().type,
                        workload.region, pluralised(workload.fleet.replicasAtOnce, "replica"),
                        pluralised(workload.usage.runsPerMonth, "start")));
        const double replicas = workload.fleet.replicasAtOnce;
        const double rented = workload.nodesFor(replicas) * workload.node().gpus;
        if (const double idle = rented - replicas * workload.cluster.gpus; idle > 0) {
            sentences.push_back(fmt::format("That leaves {} of the {} GPUs idle, and they are billed too.",
                                            formatWhole(idle), formatWhole(rented)));
        }
    }
    if (const auto& features = workload.features) {
        sentences.push_back(fmt::format(
            "Features of {} entities ({}), with {} reads and {} writes a second{}.",
            formatCount(features->entities), formatBytes(features->size()),
            formatCount(features->reads / units::perSecond), formatCount(features->writes / units::perSecond),
            workload.model ? "" : " in " + workload.region));
    }
    return joined(sentences, " ");
}

ReportTiles servingTiles(const serving::Advice& advice, const serving::Option& option) {
    const serving::Workload& workload = *advice.workload;
    const std::string period = "for " + pluralised(workload.usage.months, "month");
    ReportTiles row;
    if (option.start) {
        const bool isLate = workload.maxColdStart && option.coldStart() > *workload.maxColdStart;
        row.tiles = {{"coldStart",
                      "Cold start",
                      formatDuration(option.coldStart()),
                      timeRangeText(option.ranges.coldStart),
                      isLate ? Tone::Bad : Tone::Muted,
                      fmt::format("Until {} is ready.", serving::lastReplicaOf(workload)),
                      {option.id, "cold_start_seconds"}},
                     {"weights",
                      "Loading the weights",
                      formatDuration(option.weights()),
                      timeRangeText(option.ranges.weights),
                      Tone::Muted,
                      "From storage into the GPUs' memory.",
                      {option.id, "weights_seconds"}},
                     moneyTile({.id = "fees", .caption = "Storage and fees", .remark = period}, option,
                               feesOf(option.cost), "total_usd")};
    }
    if (const serving::FeatureStore* store = advice.featureStoreOf(option)) {
        row.tiles.push_back({"latency",
                             "Features, p99",
                             formatDuration(store->requestP99),
                             "for " + pluralised(workload.features->lookupsPerRequest, "lookup"),
                             store->unmet.empty() ? Tone::Muted : Tone::Bad,
                             "Of a whole request. It is an estimate.",
                             {option.id, "latency_seconds"}});
    }
    ReportTile total{
        .id = "totalCost", .caption = option.start ? "Total with GPUs" : "Total cost", .remark = period};
    if (const serving::Option* today = advice.today();
        today != nullptr && today != &option && today->total() && option.total()) {
        total.remark = comparedWithToday(*option.total() - *today->total(), *today->total());
        total.tone = differenceTone(*option.total() - *today->total());
    }
    row.tiles.push_back(moneyTile(total, option, option.total().value_or(Money{}), "total_usd"));
    if (!workload.model || !workload.features) {
        row.tiles.push_back(workTile(option));
    }
    return row;
}

ReportTable wayTable(const serving::Advice& advice, const serving::Option& chosen, bool all) {
    const bool hasModel = advice.workload->model.has_value();
    ReportTable table{.columns = {{"Choice"},
                                  {"Layout", Align::Left, 1},
                                  {hasModel ? "Weights" : "", Align::Right, 0, 1},
                                  {hasModel ? "Cold start" : "", Align::Right, 0, 3},
                                  {"Storage, fees", Align::Right, 0, 2},
                                  {"Total", Align::Right}},
                      .id = "plans",
                      .title = all ? "Ranking" : "The choices"};
    for (const serving::Option& option : advice.options) {
        if (all || &option == &chosen || std::ranges::count(advice.choices, option.id, &Pick::optionId) > 0) {
            table.rows.emplace_back(wayRow(advice, option)).kind =
                &option == &chosen ? RowRole::Chosen : RowRole::Plain;
        }
    }
    table.footnote =
        all ? fmt::format(
                  "Options are ranked by {}their expected bill, their work and their expected loss.{}",
                  advice.workload->goal.minimizeTime ? "their cold start, and then by " : "",
                  hasModel ? " The total counts the GPUs while they start, and not while they serve." : "")
            : "";
    return table;
}

std::vector<StartPart> startPartsOf(const serving::Workload& workload, const serving::Option& option) {
    if (!option.start) {
        return {};
    }
    const auto fixed = [&](const char* title, serving::StartupPart part, Duration time) {
        return StartPart{title, time, false,
                         workload.entered.has(inputKeyOf(part)) ? "As entered" : "An estimate"};
    };
    std::vector parts{fixed("Get a node", serving::StartupPart::Node, option.start->node),
                      fixed("Pull the image", serving::StartupPart::Image, option.start->image)};
    for (const serving::WeightStep& step : option.start->steps) {
        const std::string limit = step.tightest.empty() ? "Reads in flight" : sentenceCase(step.tightest);
        parts.push_back({step.title, step.time, true,
                         step.read > Bytes{}
                             ? fmt::format("{}: {} a node", limit, formatRate(step.read / step.time))
                             : "An estimate"});
    }
    parts.push_back(fixed("Start the engine", serving::StartupPart::Engine, option.start->engine));
    std::erase_if(parts, [](const StartPart& part) { return part.time <= Duration{}; });
    return parts;
}

ReportTable startTable(const serving::Workload& workload, const serving::Option& option) {
    ReportTable table{.columns = {{"Step"},
                                  {"Takes", Align::Right},
                                  {"Share", Align::Right},
                                  {"What decides it", Align::Left, 1}},
                      .id = "startSteps",
                      .title = "The cold start, step by step"};
    for (const StartPart& part : startPartsOf(workload, option)) {
        table.rows.push_back(
            {{{part.title},
              {.text = formatDuration(part.time),
               .why = {option.id, part.isOfWeights ? "weights_seconds" : "cold_start_seconds"}},
              {formatPercent(part.time / option.coldStart())},
              {.text = part.limit, .tone = Tone::Muted}}});
    }
    if (option.start) {
        table.rows.push_back(
            {{{"Ready"}, {formatDuration(option.coldStart())}, {}, {timeRangeText(option.ranges.coldStart)}},
             RowRole::Total});
    }
    return table;
}

ReportTable featureStoreTable(const serving::Advice& advice, const serving::Option& chosen) {
    ReportTable table{.columns = {{"#", Align::Right},
                                  {"Store", Align::Left, 1},
                                  {"One lookup, p99", Align::Right, 0, 1},
                                  {"A request, p99", Align::Right},
                                  {"A month", Align::Right}},
                      .id = "featureStores",
                      .title = "The feature stores",
                      .footnote = "A request waits for the slowest of its lookups. Latencies are estimates. "
                                  "The order also counts the work of running each store."};
    for (const serving::FeatureStore& store : advice.featureStores) {
        std::vector<std::string> against = store.unmet;
        for (const Finding& finding : store.findings) {
            if (finding.severity != Severity::Info && std::ranges::count(against, finding.text) == 0) {
                against.push_back(finding.text);
            }
        }
        table.rows.push_back({{{.text = std::to_string(table.rows.size() + 1), .tone = Tone::Muted},
                               {.text = store.name,
                                .detail = joined(against, " "),
                                .pill = store.unmet.empty() ? "" : "Misses the goal",
                                .pillTone = Tone::Bad},
                               {formatDuration(store.lookup.p99)},
                               {formatDuration(store.requestP99)},
                               moneyCell(store.month(), {})},
                              &store == advice.featureStoreOf(chosen) ? RowRole::Chosen : RowRole::Plain});
    }
    return table;
}

ReportBlocks fleetFootnote(const serving::Workload& workload) {
    return workload.fleet.replicasAtOnce > 1
               ? ReportBlocks{ReportText{std::string(serving::fleetCaveat), ReportText::Role::Footnote}}
               : ReportBlocks();
}

} // namespace stoker::report
