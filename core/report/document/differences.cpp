#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/document/phrases.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker {
namespace {

struct SplitPart {
    std::string_view title;
    std::string_view source; ///< Completes "from ...".
    Money CostSplit::* amount;
};
constexpr std::array<SplitPart, 4> splitParts{{{"Prices", "prices", &CostSplit::prices},
                                               {"Workload", "the workload", &CostSplit::workload},
                                               {"Model", "the model", &CostSplit::model},
                                               {"Layout", "the layout", &CostSplit::layout}}};

bool isVisible(Money amount) {
    return formatCents(amount) != formatCents({});
}

std::vector<ReportTable::Column> beforeAndAfter(const Comparison& comparison, std::string first,
                                                bool numeric) {
    const bool repriced = comparison.approval.has_value();
    return {{.title = std::move(first), .stretch = 1},
            {repriced ? "Approved" : "First", numeric, numeric ? 0.0 : 1.0},
            {repriced ? "Now" : "Second", numeric, numeric ? 0.0 : 1.0}};
}

std::string differenceClause(const Comparison& comparison) {
    const std::string_view subject = comparison.approval ? "It now costs" : "The second costs";
    const auto difference = comparison.difference();
    if (!difference) {
        return "The totals cannot be compared, because a price is unknown.";
    }
    std::vector<std::string> parts;
    std::string_view lastSource;
    for (const SplitPart& part : splitParts) {
        if (const Money amount = comparison.split.value_or(CostSplit{}).*part.amount; isVisible(amount)) {
            parts.push_back(fmt::format("{} from {}", signedCents(amount), part.source));
            lastSource = part.source;
        }
    }
    const std::string sources = parts.empty() ? "" : ": " + joinWords(parts, "and");
    if (!isVisible(*difference)) {
        return fmt::format("{} the same{}.", comparison.approval ? "It still costs" : subject, sources);
    }
    const bool rose = *difference > Money{};
    return fmt::format("{} {}, which is {} {}{}.", subject, formatCents(*comparison.after.chosen.total()),
                       formatCents(rose ? *difference : Money{} - *difference), rose ? "more" : "less",
                       parts.size() == 1 ? fmt::format(", all of it from {}", lastSource) : sources);
}

std::string winnerClause(const Comparison& comparison) {
    const auto& before = comparison.before.winner;
    const auto& after = comparison.after.winner;
    if (!comparison.winnerChanged()) {
        if (after && after->name != before->name) {
            return fmt::format("The winner is the same design in another size: {}, at {}.", after->name,
                               formatCents(after->total));
        }
        if (after && after->id != comparison.after.chosen.id &&
            after->total != comparison.after.chosen.total()) {
            return fmt::format("The winner has not changed: it is {}, at {}.", after->name,
                               formatCents(after->total));
        }
        return after ? "The winner has not changed." : "As before, nothing meets the goal.";
    }
    if (!after) {
        return fmt::format("The winner was {}; now nothing meets the goal.", before->name);
    }
    if (before && before->name == after->name) {
        return fmt::format("The winner has changed to other settings of {}, at {}.", after->name,
                           formatCents(after->total));
    }
    return fmt::format("The winner has changed{} to {}, at {}.", before ? " from " + before->name : "",
                       after->name, formatCents(after->total));
}

ReportTable figureChanges(const Comparison& comparison) {
    const PricedLayout& before = comparison.before.chosen;
    const PricedLayout& after = comparison.after.chosen;
    ReportTable table{beforeAndAfter(comparison, "", true)};
    table.columns.push_back({"Difference", true});
    table.rows.push_back(
        {{{"Time to finish a run"}, {formatDuration(before.elapsed)}, {formatDuration(after.elapsed)}}});
    table.rows.push_back(
        {{{"GPUs busy"}, {formatPercent(before.gpuUtilization)}, {formatPercent(after.gpuUtilization)}}});
    const auto earlier = periodCosts(before.cost);
    const auto later = periodCosts(after.cost);
    for (const auto& [title, part] : periodColumns) {
        table.rows.push_back(
            {{{std::string(title)},
              {earlier ? formatCents(*earlier.*part) : "unknown"},
              {later ? formatCents(*later.*part) : "unknown"},
              earlier && later ? differenceCell(*later.*part - *earlier.*part) : ReportTable::Cell{}}});
    }
    table.rows.back().kind = ReportTable::RowKind::Total;
    return table;
}

std::string fromTo(const std::string& before, const std::string& after) {
    return before == after ? before + ", unchanged" : before + " → " + after;
}

ReportTable splitTable(const Comparison& comparison) {
    const Snapshot& before = comparison.before;
    const Snapshot& after = comparison.after;
    const auto changed = [](std::size_t count, std::string_view noun) {
        return count == 0 ? fmt::format("None of its {}s changed", noun)
                          : pluralised(static_cast<double>(count), noun) + " changed";
    };
    const std::array details{fmt::format("{}; version {}", changed(comparison.prices.size(), "price"),
                                         fromTo(before.prices.version(), after.prices.version())),
                             changed(comparison.inputs.size(), "input"), fromTo(before.model, after.model),
                             fromTo(before.chosen.name, after.chosen.name)};
    ReportTable table{{{"Cause"}, {"Difference", true}, {.stretch = 1}}};
    // A repriced design keeps its layout.
    const std::size_t parts = splitParts.size() - (comparison.approval ? 1 : 0);
    for (std::size_t index = 0; index < parts; ++index) {
        const SplitPart& part = splitParts.at(index);
        table.rows.push_back({{{std::string(part.title)},
                               differenceCell(*comparison.split.*part.amount),
                               {.text = details.at(index), .mood = Mood::Muted}}});
    }
    table.rows.push_back(
        {{{"In all"}, differenceCell(*comparison.difference())}, ReportTable::RowKind::Total});
    return table;
}

ReportTable changedPrices(const Comparison& comparison) {
    ReportTable table{beforeAndAfter(comparison, "Price", true)};
    for (const auto& [price, after] : comparison.prices) {
        const std::string band =
            price.tierFrom.value_or(0) > 0 ? " from " + formatWhole(*price.tierFrom) : "";
        table.rows.push_back({{{fmt::format("{} {} in {}, per {}{}", price.service, price.item, price.region,
                                            price.unit, band)},
                               {formatUnitPrice(price.usd)},
                               {after ? formatUnitPrice(*after) : "unknown"}}});
    }
    return table;
}

ReportTable changedInputs(const Comparison& comparison) {
    const auto cellOf = [](const std::optional<std::string>& text) {
        constexpr std::size_t longest = 120; // A histogram's bins run to pages.
        if (!text) {
            return ReportTable::Cell{.text = "not entered", .mood = Mood::Muted};
        }
        const std::string_view start = std::string_view(*text).substr(0, longest);
        return ReportTable::Cell{
            text->size() > longest ? std::string(start.substr(0, validUtf8Length(start))) + "…" : *text};
    };
    ReportTable table{beforeAndAfter(comparison, "Input", false)};
    for (const InputChange& change : comparison.inputs) {
        table.rows.push_back({{{change.key}, cellOf(change.before), cellOf(change.after)}});
    }
    return table;
}

ReportTable changedCharges(const Comparison& comparison) {
    ReportTable table{beforeAndAfter(comparison, "Charge, over all runs", true)};
    table.columns.push_back({"Difference", true});
    for (const ChargeChange& change :
         chargeChanges(comparison.before.chosen.cost, comparison.after.chosen.cost)) {
        if (isVisible(change.after - change.before)) {
            table.rows.push_back({{{fmt::format("{} ({} {})", change.purpose, change.service, change.item)},
                                   {formatCents(change.before)},
                                   {formatCents(change.after)},
                                   differenceCell(change.after - change.before)}});
        }
    }
    return table;
}

} // namespace

std::string approvalSentence(const Approval& approval, const PricedLayout& approved) {
    return fmt::format("Signed off{} on {}: {}, at {} for {}.",
                       approval.by.empty() ? "" : " by " + approval.by, approval.date, approved.name,
                       centsOrUnknown(approved.total()), pluralised(approved.cost.runs, "run"));
}

std::string sidesSentence(const Comparison& comparison, std::string_view first, std::string_view second) {
    if (comparison.approval) {
        return approvalSentence(*comparison.approval, comparison.before.chosen);
    }
    const auto side = [](std::string_view name, const Snapshot& snapshot) {
        return fmt::format("{}, {}: {}, at {}.", name,
                           snapshot.frozen ? "as signed off" : "at today's prices", snapshot.chosen.name,
                           centsOrUnknown(snapshot.chosen.total()));
    };
    return fmt::format("The first is {} The second is {}", side(first, comparison.before),
                       side(second, comparison.after));
}

std::string comparisonSentence(const Comparison& comparison) {
    return differenceClause(comparison) + ' ' + winnerClause(comparison);
}

ReportBlocks approvedBlocks(const SignOff& signOff) {
    const Snapshot& design = signOff.design;
    const PricedLayout& approved = design.chosen;
    ReportBlocks blocks{ReportText{approvalSentence(signOff.approval, approved)}};
    if (!signOff.approval.note.empty()) {
        blocks.emplace_back(ReportNotes{{{"Note", Mood::Muted, signOff.approval.note}}});
    }
    blocks.insert(
        blocks.end(),
        {ReportText{fmt::format(
             "{} A run was to take {} ({} to {}) with the GPUs {} busy, and the total to lie "
             "between {} and {}. Prices were those of version {}, as of {}; the model was {}.",
             approved.sentence, formatDuration(approved.elapsed), formatDuration(approved.elapsedRange.low),
             formatDuration(approved.elapsedRange.high), formatPercent(approved.gpuUtilization),
             formatMoney(approved.totalRange.low), formatMoney(approved.totalRange.high),
             design.prices.version(), design.prices.asOf(), design.model)},
         costLineTable(approved.cost), costSumTable(approved.cost)});
    return blocks;
}

ReportBlocks comparisonBlocks(const Comparison& comparison) {
    ReportBlocks blocks{ReportText{comparisonSentence(comparison)}};
    for (const std::string& note : comparison.notes) {
        blocks.emplace_back(ReportNotes{{{"Note", Mood::Warning, note}}});
    }
    if (comparison.split) {
        blocks.emplace_back(splitTable(comparison));
    }
    for (ReportTable table : {figureChanges(comparison), changedPrices(comparison), changedInputs(comparison),
                              changedCharges(comparison)}) {
        if (!table.rows.empty()) {
            blocks.emplace_back(std::move(table));
        }
    }
    return blocks;
}

} // namespace stoker
