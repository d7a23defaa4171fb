#include "core/report/serving/pages.h"

#include "core/report/serving/charts.h"
#include "core/report/serving/tables.h"
#include "core/report/training/answer/answer.h"
#include "core/report/training/answer/work.h"
#include "core/report/training/phrases.h"
#include "core/report/training/tables/tables.h"
#include "core/serving/bill.h"
#include "core/serving/findings.h"
#include "core/serving/words.h"

#include <fmt/format.h>

namespace stoker::report {
namespace {

ReportBlocks followedBy(ReportBlocks first, ReportBlocks rest) {
    std::ranges::move(rest, std::back_inserter(first));
    return first;
}

} // namespace

ReportBlocks servingAnswer(const serving::Advice& advice, const serving::Option& option,
                           std::size_t /*view*/) {
    auto [headline, subline] = verdictOn(advice, option);
    ReportBlocks blocks =
        followedBy(headedPage(std::move(headline), keysAsLabels(subline, fullLabel, DocumentKind::Serving),
                              "plan.headline"),
                   {servingTiles(advice, option)});
    if (option.start) {
        blocks.insert(blocks.end(), {startChart(advice, option), ReportDiagram{option.tiers}});
    }
    return blocks;
}

ReportBlocks servingDetails(const serving::Advice& advice, const serving::Option& option,
                            std::size_t /*view*/) {
    ReportTable options = wayTable(advice, option, true);
    options.pickable = true;
    for (ReportRow& row : options.rows) {
        row.cells[1].detail = row.note;
    }
    return {riskTable(option), std::move(options),
            withoutLastColumn(workTable(advice.workload->usage, option)), ruledOutTable(advice)};
}

ReportBlocks coldStartBlocks(const serving::Advice& advice, const serving::Option& option) {
    constexpr std::size_t mostResources = 5;
    if (!option.start) {
        return {};
    }
    ReportTable resources = resourceTable(option, mostResources);
    resources.title = "What the weights' longest step uses";
    for (ReportRow& row : resources.rows) {
        row.cells[1].why.figure = "weights_seconds";
    }
    return {startChart(advice, option), startTable(*advice.workload, option), replicasChart(advice, option),
            ReportText{std::string(serving::fleetCaveat), ReportText::Role::Footnote}, std::move(resources)};
}

ReportBlocks coldStartPage(const serving::Advice& advice, const serving::Option& option,
                           std::size_t /*view*/) {
    if (!option.start) {
        return headedPage("There is no model to start.", "Name one under Model, or give its size.",
                          "start.headline");
    }
    const std::string enough = serving::whyStorageIsFastEnough(*option.start);
    return followedBy(headedPage(fmt::format("{} is ready after {}.",
                                             sentenceCase(serving::lastReplicaOf(*advice.workload)),
                                             formatDuration(option.coldStart())),
                                 enough.empty()
                                     ? fmt::format("The weights take {} of that.",
                                                   formatPercent(option.weights() / option.coldStart()))
                                     : enough,
                                 "start.headline"),
                      coldStartBlocks(advice, option));
}

ReportBlocks servingCostPage(const serving::Advice& advice, const serving::Option& option,
                             std::size_t /*view*/) {
    const Cost& cost = option.cost;
    const bool hasStarts = option.start && cost.totals;
    ReportBlocks blocks = headedPage(
        cost.totals ? fmt::format("It costs {} for {}.", formatMoney(*option.total()), extentOf(cost))
                    : "The total is unknown, since a price is missing.",
        hasStarts
            ? fmt::format("Of that, {} pays for GPUs that wait for the weights, and {} for GPUs that wait "
                          "for the image and the engine. The hours in which they serve are not counted.",
                          formatMoney(cost.spentFor(serving::purposes::waiting)),
                          formatMoney(cost.spentFor(serving::purposes::starting)))
            : "",
        "cost.headline");
    if (option.start) {
        blocks.emplace_back(startCostChart(advice, option));
    }
    ReportTable lines = costLineTable(cost, LineDetail::ItemAndSource, option.id);
    lines.title = "Every line of the bill";
    return followedBy(std::move(blocks), {std::move(lines), costSumTable(cost, option.id)});
}

ReportBlocks featureBlocks(const serving::Advice& advice, const serving::Option& option) {
    const serving::FeatureStore* store = advice.featureStoreOf(option);
    if (store == nullptr) {
        return {};
    }
    ReportTable lines = costLineTable(store->cost, LineDetail::Item);
    lines.title = "The bill of the chosen store";
    ReportNotes notes;
    std::ranges::transform(store->findings, std::back_inserter(notes.notes), noteOf);
    return {untitled(featureStoreTable(advice, option)), std::move(notes), std::move(lines)};
}

ReportBlocks featuresPage(const serving::Advice& advice, const serving::Option& option,
                          std::size_t /*view*/) {
    const serving::FeatureStore* store = advice.featureStoreOf(option);
    if (store == nullptr) {
        return headedPage("There are no online features.",
                          "Give their entities, size and reads under Features.", "features.headline");
    }
    return followedBy(
        headedPage(fmt::format("Keep the features in {}.", replaced(store->name, {" · "}, ": ")),
                   fmt::format("A month costs {}, and 99 requests in 100 take under {}.",
                               store->month() ? formatMoney(*store->month()) : "an unknown sum",
                               formatDuration(store->requestP99)),
                   "features.headline"),
        featureBlocks(advice, option));
}

} // namespace stoker::report
