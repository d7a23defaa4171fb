#include "core/base/format.h"
#include "core/report/document/phrases.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker {
namespace {

ReportTable::Row optionRow(const Advice& advice, const Option& option, bool chosen) {
    const auto& totals = option.cost.totals;
    return {.cells = {{.text = std::to_string(placeInRanking(advice, option)), .mood = Mood::Muted},
                      {option.name},
                      {formatPercent(option.figures.gpuUtilization)},
                      {formatDuration(option.figures.elapsed)},
                      {totals ? formatCents(totals->month) : "unknown"},
                      {totals ? formatCents(totals->total) : "unknown"}},
            .kind = chosen ? ReportTable::RowKind::Chosen : ReportTable::RowKind::Plain,
            .note = advice.recommended == option.id ? "Recommended." : option.whyNot};
}

ReportTable ruledOutServices(const Advice& advice) {
    ReportTable table{{{.title = "Ruled out", .stretch = 1}, {.title = "Why", .stretch = 3}}};
    for (const RuledOut& family : advice.ruledOut) {
        table.rows.push_back(
            {{{std::string(serviceLabel(family.service))}, {.text = family.reason, .mood = Mood::Muted}}});
    }
    return table;
}

ReportNotes notesOn(const Option& option) {
    ReportNotes notes;
    std::ranges::transform(option.findings, std::back_inserter(notes.notes), noteOf);
    return notes;
}

std::string reignsText(const BreakEvens& found) {
    std::vector<std::string_view> sentences;
    sentences.reserve(found.reigns.size());
    for (const Reign& reign : found.reigns) {
        sentences.emplace_back(reign.sentence);
    }
    return fmt::format("{}", fmt::join(sentences, "\n"));
}

} // namespace

ReportBlocks optionBlocks(const Advice& advice, const Option* chosen) {
    ReportBlocks blocks;
    if (!advice.options.empty()) {
        blocks.emplace_back(ReportText{
            advice.job.goal.minimizeTime
                ? "These are the best of each kind, and any that were entered. The cheapest of the fastest "
                  "leads."
                : "These are the best of each kind, and any that were entered. They rank by the cost of the "
                  "finished work, waiting GPUs included; among near ties, the one that takes least work to "
                  "adopt leads."});
        ReportTable table{{{"#", true},
                           {.title = "Layout", .stretch = 1},
                           {"GPUs busy", true},
                           {"Time", true},
                           {"Standing, a month", true},
                           {"Total", true}}};
        for (const Option& option : advice.options) {
            table.rows.push_back(optionRow(advice, option, &option == chosen));
        }
        blocks.emplace_back(std::move(table));
    }
    if (!advice.ruledOut.empty()) {
        blocks.emplace_back(ruledOutServices(advice));
    }
    return blocks;
}

ReportBlocks breakEvenBlocks(const Basis& basis, std::span<const BreakEvens> breakEvens) {
    const auto baseline = Baseline::of(basis.scenario, basis.catalog, basis.prices);
    if (!baseline || breakEvens.empty()) {
        return {};
    }
    ReportTable table{{{"Input"}, {"Now"}, {"Examined"}, {.title = "What wins", .stretch = 1}}};
    for (const BreakEvens& found : breakEvens) {
        const Input& input = *found.input;
        const auto now = baseline->current(input);
        table.rows.push_back({{{fullLabel(input)},
                               {now ? formatInput(input, *now) : ""},
                               {.text = formatInput(input, found.examined.low) + " to " +
                                        formatInput(input, found.examined.high),
                                .mood = Mood::Muted},
                               {reignsText(found)}}});
    }
    return {
        ReportText{"How far one input can move, with the others as they are, before another approach wins."},
        std::move(table)};
}

ReportBlocks findingBlocks(const Advice& advice, const Option& option) {
    ReportBlocks blocks{notesOn(option)};
    if (option.findings.empty()) {
        blocks = {ReportText{"Stoker found nothing to point out about this layout."}};
    }
    if (const Option* today = advice.today();
        today != nullptr && today != &option && !today->findings.empty()) {
        blocks.insert(blocks.end(),
                      {ReportText{"About today's layout", ReportText::Role::Subheading}, notesOn(*today)});
    }
    return blocks;
}

} // namespace stoker
