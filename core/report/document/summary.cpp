#include "core/base/format.h"
#include "core/report/document/phrases.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker {
namespace {

constexpr std::size_t mostRisks = 3;

ReportBlocks verdictBlocks(const Advice& advice, const Option& option) {
    if (&option == &advice.options.front()) {
        return {ReportText{advice.headline, ReportText::Role::Headline}, ReportText{advice.subline}};
    }
    const std::string best = advice.recommended ? "Stoker recommends " : "The nearest to the goal is ";
    return {ReportText{option.sentence, ReportText::Role::Headline},
            ReportText{fmt::format("This report describes option {} of {}, {}. {} {}{}.",
                                   placeInRanking(advice, option), advice.options.size(), option.name,
                                   option.whyNot, best, advice.options.front().name)}};
}

ReportTiles::Tile totalCostTile(const Option& option) {
    const std::string caption =
        option.cost.runs == 1 ? "Total cost" : "Total, " + pluralised(option.cost.runs, "run");
    if (!option.cost.totals) {
        return {caption, "Unpriced", "a price is unknown", Mood::Warning};
    }
    return {caption, formatMoney(option.cost.totals->total),
            likelyRange(formatMoney(option.ranges.total.low), formatMoney(option.ranges.total.high))};
}

ReportTiles keyTiles(const Option& option) {
    const RunFigures& figures = option.figures;
    const bool fed = figures.bottleneck == Limit::Gpu;
    return {
        {totalCostTile(option),
         {"Time to finish a run", formatDuration(figures.elapsed),
          likelyRange(formatDuration(option.ranges.elapsed.low), formatDuration(option.ranges.elapsed.high))},
         {"GPUs busy", formatPercent(figures.gpuUtilization),
          fed ? "storage keeps up" : fmt::format("limit: {}", labelOf(figures.bottleneck)),
          fed ? Mood::Muted : Mood::Warning},
         {"Paid while nothing runs", option.cost.totals ? formatMoney(option.cost.totals->month) : "Unpriced",
          "a month"}}};
}

ReportTable::Row periodRow(std::string label, const Cost& cost) {
    const auto periods = periodCosts(cost);
    ReportTable::Row row{{{std::move(label)}}};
    for (const PeriodColumn& column : periodColumns) {
        row.cells.push_back({periods ? formatCents(*periods.*column.part) : "unknown"});
    }
    return row;
}

ReportTable periodTable(const Advice& advice, const Option& option) {
    ReportTable table{{{.stretch = 1}}, {periodRow(rankLabel(advice, option), option.cost)}};
    table.rows.front().kind = ReportTable::RowKind::Chosen;
    for (const PeriodColumn& column : periodColumns) {
        table.columns.push_back({std::string(column.title), true});
    }
    // Or it would be taken for the sum of the columns before it.
    table.columns.back().title = "Total for " + pluralised(option.cost.runs, "run");
    if (advice.today() != nullptr && advice.today() != &option) {
        table.rows.push_back(periodRow("Today", advice.today()->cost));
    }
    if (const auto against = periodCostsAgainstToday(advice, option)) {
        ReportTable::Row& row = table.rows.emplace_back(ReportTable::Row{{{"Difference"}}});
        for (const PeriodColumn& column : periodColumns) {
            row.cells.push_back(differenceCell(*against.*column.part));
        }
    }
    return table;
}

std::string periodFootnote(const Advice& advice, const Option& option) {
    const Cost& cost = option.cost;
    const Option* today = advice.today();
    std::string text = fmt::format(
        "US dollars, each rounded to the cent. A month holds the standing cost and {}; a year is twelve "
        "such months. The total is what is "
        "paid once, {} of standing cost and {}.",
        pluralised(runsPerBilledMonth(cost), "run"), pluralised(cost.billedMonths, "month"),
        pluralised(cost.runs, "run"));
    if (today == nullptr) {
        return text + " No layout is marked as today's.";
    }
    if (today != &option) {
        const std::string_view name = today->name;
        text += fmt::format(" Today's layout is {}.", name.substr(today->shortName.size() + 2));
    }
    if (today->cost.billedMonths != cost.billedMonths) {
        text += fmt::format(" It takes {} for the same runs, so its month holds {}.",
                            pluralised(today->cost.billedMonths, "month"),
                            pluralised(runsPerBilledMonth(today->cost), "run"));
    }
    return text;
}

std::string sharesSentence(const Option& option) {
    const auto spentOn = [&](CostKind kind) { return formatMoney(option.cost.overAllRuns(kind)); };
    return fmt::format("Of the total for {}, {} pays for working GPUs, {} for waiting ones, {} for storage, "
                       "and {} for requests, transfer and staging.",
                       option.name, spentOn(CostKind::GpuWorking), spentOn(CostKind::GpuWaiting),
                       spentOn(CostKind::Storage), spentOn(CostKind::Access));
}

std::string cheapestAnswer(const Advice& advice, const Option& option) {
    const auto totalOf = [](const Option& each) { return each.cost.totals->total; };
    const Option* cheapest = nullptr;
    for (const Option& other : advice.options) {
        if (other.cost.totals && &other != &option &&
            (cheapest == nullptr || totalOf(other) < totalOf(*cheapest))) {
            cheapest = &other;
        }
    }
    if (cheapest == nullptr) {
        return "Yes. No other option has a known cost.";
    }
    if (formatCents(totalOf(option)) == formatCents(totalOf(*cheapest))) {
        return fmt::format("Yes, and {} costs the same.", cheapest->name);
    }
    if (totalOf(option) < totalOf(*cheapest)) {
        return fmt::format("Yes. The next cheapest, {}, costs {} more.", cheapest->name,
                           formatCents(totalOf(*cheapest) - totalOf(option)));
    }
    // Beside an option that the reader picked, the ranking's reasons would be about another one.
    const bool leads = &option == &advice.options.front();
    return fmt::format("No. The cheapest is {}, at {}. {}", cheapest->name, formatCents(totalOf(*cheapest)),
                       leads || !cheapest->isEligible() ? cheapest->whyNot : "");
}

ReportNotes mainRisks(const Job& job, const Option& option, const ReportSettings& settings) {
    ReportNotes risks;
    for (const std::string& unmet : option.unmet) {
        risks.notes.push_back({"Goal", Mood::Bad, unmet});
    }
    for (const Finding& finding : option.findings) {
        if (finding.severity != Severity::Info) {
            risks.notes.push_back(noteOf(finding));
        }
    }
    for (const std::string& warning : settings.warnings) {
        risks.notes.push_back({"Prices", Mood::Warning, warning});
    }
    if (const auto [slow, fast] = job.training.samplesPerGpuRange; slow != fast) {
        risks.notes.push_back(
            {"Assumed", Mood::Muted,
             fmt::format("A GPU is taken to process {} samples a second; other software gets {} to {}.",
                         formatNumber(job.training.samplesPerGpu / units::perSecond),
                         formatNumber(slow / units::perSecond), formatNumber(fast / units::perSecond)),
             "Measuring it in a short run narrows the ranges above."});
    }
    for (const Finding& finding : option.findings) {
        if (finding.severity == Severity::Info) {
            risks.notes.push_back(noteOf(finding));
        }
    }
    if (risks.notes.empty()) {
        risks.notes.push_back({"Note", Mood::Muted, "Stoker found none beyond the ranges above."});
    }
    risks.notes.resize(std::min(risks.notes.size(), mostRisks));
    return risks;
}

ReportNotes::Note signOffNote(const Result<Comparison>& repricing) {
    if (!repricing) {
        return {"Sign-off", Mood::Bad, repricing.error().text()};
    }
    return {"Sign-off", Mood::Accent, approvalSentence(*repricing->approval, repricing->before.chosen),
            comparisonSentence(*repricing)};
}

} // namespace

ReportBlocks summaryBlocks(const Advice& advice, const Option& option, const ReportSettings& settings,
                           const std::optional<Result<Comparison>>& repricing) {
    using enum ReportText::Role;
    ReportBlocks blocks = verdictBlocks(advice, option);
    blocks.insert(blocks.end(), {keyTiles(option), periodTable(advice, option),
                                 ReportText{periodFootnote(advice, option), Footnote}});
    if (option.cost.totals) {
        blocks.emplace_back(ReportText{sharesSentence(option)});
    }
    if (repricing) {
        blocks.emplace_back(ReportNotes{{signOffNote(*repricing)}});
    }
    blocks.insert(blocks.end(),
                  {ReportText{"How the data reaches the GPUs", Subheading}, ReportDiagram{option.tiers}});
    if (option.cost.totals) {
        blocks.insert(blocks.end(), {ReportText{"Is it the cheapest?", Subheading},
                                     ReportText{cheapestAnswer(advice, option)}});
    }
    blocks.insert(blocks.end(),
                  {ReportText{"Main risks", Subheading}, mainRisks(advice.job, option, settings)});
    return blocks;
}

} // namespace stoker
