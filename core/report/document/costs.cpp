#include "core/analysis/sign_off/model_version.h"
#include "core/base/format.h"
#include "core/report/document/phrases.h"
#include "core/report/document/sections.h"

#include <fmt/format.h>

namespace stoker {
namespace {

constexpr std::array everyPer{Per::Run, Per::Month, Per::Once};

std::optional<Money> subtotalFor(const Cost& cost, Per per) {
    if (!cost.totals) {
        return std::nullopt;
    }
    const std::array parts{cost.totals->run, cost.totals->month, cost.totals->once};
    return parts.at(static_cast<std::size_t>(per));
}

bool isInLaterBand(const CostLine& line, const Cost& cost) {
    const CostLine& first = *std::ranges::find_if(cost.lines, [&](const CostLine& each) {
        return each.service == line.service && each.item == line.item && each.region == line.region;
    });
    return first.unitPrice != line.unitPrice;
}

ReportTable::Row costLineRow(const CostLine& line, const Cost& cost) {
    const Mood mood = line.amount ? Mood::Plain : Mood::Warning;
    return {{{line.purpose, fmt::format("{} · {} · {}{}", line.service, line.item, line.region,
                                        isInLaterBand(line, cost) ? " · another volume band" : "")},
             {checkableQuantity(line.quantity, line.unitPrice.value_or(Money{}))},
             {.text = line.unit, .mood = Mood::Muted},
             {line.unitPrice ? formatUnitPrice(*line.unitPrice) : "unknown",
              line.negotiated ? "negotiated" : "", mood},
             {.text = centsOrUnknown(line.amount), .mood = mood}}};
}

std::string_view confidenceLabel(const CostLine& line) {
    constexpr std::array<std::string_view, 4> labels{"Sourced", "Derived", "Recalled", "Estimate"};
    if (line.hasEnteredPrice()) {
        return "Entered";
    }
    return line.negotiated ? "Negotiated" : labels.at(static_cast<std::size_t>(line.provenance.confidence));
}

/// One row for each source, with the items that rest on it.
ReportTable priceSourceTable(const Cost& cost, const Job& job) {
    std::vector<std::pair<const CostLine*, std::vector<std::string>>> sources;
    for (const CostLine& line : cost.lines) {
        auto same = std::ranges::find_if(sources, [&](const auto& source) {
            return source.first->provenance == line.provenance && source.first->negotiated == line.negotiated;
        });
        if (same == sources.end()) {
            same = sources.emplace(same, &line, std::vector<std::string>());
        }
        if (const std::string item = line.service + ' ' + priceItemOf(line, job);
            std::ranges::count(same->second, item) == 0) {
            same->second.push_back(item);
        }
    }
    ReportTable table{{{.title = "Items and their source", .stretch = 1}, {"As of"}, {"Confidence"}}};
    for (const auto& [line, items] : sources) {
        const std::string listed = fmt::format("{}", fmt::join(items, ", "));
        if (!line->unitPrice) {
            table.rows.push_back({{{listed, "No price is known.", Mood::Warning}}});
            continue;
        }
        const bool doubtful = !line->negotiated && line->provenance.confidence > Confidence::Derived;
        table.rows.push_back({{{listed, line->provenance.source},
                               {line->provenance.date},
                               {.text = std::string(confidenceLabel(*line)),
                                .mood = doubtful ? Mood::Warning : Mood::Plain}}});
    }
    return table;
}

} // namespace

ReportTable costLineTable(const Cost& cost) {
    ReportTable table{{{.title = "For", .stretch = 1},
                       {"Quantity", true},
                       {"Unit"},
                       {"Unit price", true},
                       {"Amount", true}}};
    for (const Per per : everyPer) {
        if (std::ranges::count(cost.lines, per, &CostLine::per) > 0) {
            table.rows.push_back(
                {{{std::string(paidLabel(per))}, {}, {}, {}, {centsOrUnknown(subtotalFor(cost, per))}},
                 ReportTable::RowKind::Group});
        }
        for (const CostLine& line : cost.lines) {
            if (line.per == per) {
                table.rows.push_back(costLineRow(line, cost));
            }
        }
    }
    return table;
}

ReportTable costSumTable(const Cost& cost) {
    ReportTable table{{{.title = "How the total follows", .stretch = 1},
                       {"Amount", true},
                       {"Times", true},
                       {"In all", true}}};
    for (const Per per : everyPer) {
        const std::optional<Money> each = subtotalFor(cost, per);
        const double often = cost.times(per);
        table.rows.push_back(
            {{{std::string(paidLabel(per))},
              {each ? checkableAmount(*each, often) : "unknown"},
              {.text = "× " + checkableQuantity(often, each.value_or(Money{})), .mood = Mood::Muted},
              {each ? formatCents(*each * often) : "unknown"}}});
    }
    table.rows.push_back({{{"Total"}, {}, {}, {cost.totals ? formatCents(cost.totals->total) : "unknown"}},
                          ReportTable::RowKind::Total});
    return table;
}

ReportBlocks costBlocks(const Advice& advice, const Option& option) {
    const bool outlasts = option.cost.billedMonths > advice.job.usage.months;
    return {ReportText{
                fmt::format("Every charge of {}. Quantity times unit price gives each amount.", option.name)},
            costLineTable(option.cost), costSumTable(option.cost),
            ReportText{
                fmt::format(
                    "Amounts are added to ten decimal places and rounded only for print, so printed "
                    "ones may sum to a few cents more or less. GPU time is in hours of one node, and a month "
                    "is 730 hours. AWS bills by a GB of 1,073,741,824 bytes, so 1 TB of data is 931 GB.{}",
                    outlasts ? " The runs outlast the months entered, so the standing cost is "
                               "billed until they end."
                             : ""),
                ReportText::Role::Footnote}};
}

ReportBlocks sourceBlocks(const Basis& basis, const Option& option, const ReportSettings& settings) {
    ReportBlocks blocks{ReportText{fmt::format(
        "Prices are those of version {}, as of {}, in US dollars before tax. Times and quantities are "
        "predictions by Stoker's model {}; each range is meant to hold the truth four times in five.",
        basis.advice.priceVersion, basis.advice.pricesAsOf, modelVersion(basis.catalog))}};
    for (const std::string& warning : settings.warnings) {
        blocks.emplace_back(ReportNotes{{{"Prices", Mood::Warning, warning}}});
    }
    blocks.emplace_back(priceSourceTable(option.cost, basis.advice.job));
    return blocks;
}

} // namespace stoker
