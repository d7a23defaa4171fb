#include "core/any_kind/any_advice.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/document/sections.h"
#include "core/report/training/phrases.h"
#include "core/report/training/tables/tables.h"
#include "core/sign_off/model_version.h"

#include <fmt/format.h>

namespace stoker::report {
namespace {

std::string_view confidenceLabel(const CostLine& line) {
    constexpr std::array<std::string_view, 4> labels{"Sourced", "Derived", "Recalled", "Estimate"};
    if (line.hasEnteredPrice()) {
        return "Entered";
    }
    return line.negotiated ? "Negotiated" : labels.at(static_cast<std::size_t>(line.provenance.confidence));
}

/// One row for each source, with the items that rest on it.
ReportTable priceSourceTable(const Cost& cost, const Cluster& cluster) {
    std::vector<std::pair<const CostLine*, std::vector<std::string>>> sources;
    for (const CostLine& line : cost.lines) {
        auto same = std::ranges::find_if(sources, [&](const auto& source) {
            const CostLine& first = *source.first;
            return first.provenance.date == line.provenance.date &&
                   confidenceLabel(first) == confidenceLabel(line) && priceListOf(first) == priceListOf(line);
        });
        if (same == sources.end()) {
            same = sources.emplace(same, &line, std::vector<std::string>());
        }
        if (const std::string item = line.service + ' ' + priceItemOf(line, cluster);
            std::ranges::count(same->second, item) == 0) {
            same->second.push_back(item);
        }
    }
    ReportTable table{{{.title = "Items and their source", .stretch = 1}, {"As of"}, {"Confidence"}}};
    for (const auto& [line, items] : sources) {
        const std::string listed = fmt::format("{}", fmt::join(items, ", "));
        if (!line->unitPrice) {
            table.rows.push_back({{{listed, "No price is known.", Tone::Warning}}});
            continue;
        }
        const bool doubtful = !line->negotiated && line->provenance.confidence > Confidence::Derived;
        table.rows.push_back({{{listed, priceListOf(*line)},
                               {line->provenance.date},
                               {.text = std::string(confidenceLabel(*line)),
                                .tone = doubtful ? Tone::Warning : Tone::Plain}}});
    }
    return table;
}

} // namespace

ReportBlocks costBlocks(const training::Advice& advice, const training::Option& option) {
    const bool outlasts = option.cost.billedMonths > advice.job.usage.months;
    return {ReportText{
                fmt::format("Every charge of {}. Quantity times unit price gives each amount.", option.name)},
            costLineTable(option.cost, LineDetail::Item), costSumTable(option.cost),
            ReportText{
                fmt::format(
                    "Amounts are added to ten decimal places and rounded only for print, so printed "
                    "ones may sum to a few cents more or less. GPU time is in hours of one node, and a month "
                    "is 730 hours. Clouds bill by a GB of 1,073,741,824 bytes, so 1 TB of data is 931 GB.{}",
                    outlasts ? " The runs outlast the months entered, so the standing cost is "
                               "billed until they end."
                             : ""),
                ReportText::Role::Footnote}};
}

ReportBlocks sourceBlocks(const sign_off::AdviceWithInputs& basis, const CommonOption& option,
                          const ReportSettings& settings) {
    ReportBlocks blocks{ReportText{fmt::format(
        "Prices are those of version {}, in US dollars before tax; the oldest that decides is as of {}. "
        "Times and quantities are "
        "predictions by Stoker's model {}; each range is meant to hold the truth four times in five.",
        basis.advice->priceVersion, priceDateOf(basis.advice, option),
        sign_off::modelVersion(basis.catalog))}};
    blocks.emplace_back(ReportNotes{notesOf(settings.warnings, "Prices", Tone::Warning)});
    blocks.emplace_back(priceSourceTable(option.cost, basis.advice.cluster()));
    return blocks;
}

} // namespace stoker::report
