#include "core/report/audit/audit_pages.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/report/audit/audit_phrases.h"
#include "core/report/training/phrases.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::report {
namespace {

using stoker::audit::Recommendation;

std::string changeLabelOf(const Recommendation& each) {
    constexpr std::array labels{"In place", "Delete", "Move"};
    return labels.at(static_cast<std::size_t>(each.change));
}

bool costsNothingOnce(const Recommendation& each) {
    return each.once && *each.once < Money::fromDollars(0.01);
}

std::string paybackText(const Recommendation& each) {
    const auto months = each.paybackMonths();
    if (!months) {
        return "";
    }
    if (units::month * *months < units::hour) {
        return "at once";
    }
    return *months < 1 ? pluralised(std::ceil(*months * (units::month / units::day)), "day")
                       : formatNumber(*months) + " months";
}

ReportCell monthSavingCell(const Recommendation& each) {
    if (!each.monthSaving) {
        return {.text = "unknown", .tone = Tone::Muted};
    }
    const bool spends = *each.monthSaving < Money{};
    return {.text = formatMoney(*each.monthSaving),
            .detail = each.gpuSaving ? fmt::format("GPUs gain {}", formatMoney(*each.gpuSaving)) : "",
            .tone = spends ? Tone::Warning : Tone::Good,
            .sortValue = each.monthSaving->dollars()};
}

/// The sum of what has a price, and how many have none.
std::pair<Money, double> storagePriceOf(const audit::Estate& estate) {
    std::pair<Money, double> price;
    for (const audit::Resource& each : estate.resources) {
        if (each.sort != audit::Resource::Sort::Instance && each.state != audit::Resource::State::Planned) {
            price.first += each.perMonth().value_or(Money{});
            price.second += each.perMonth() ? 0 : 1;
        }
    }
    return price;
}

std::string auditHeadline(const audit::Audit& audit) {
    if (audit.monthSaving() > Money{}) {
        const auto saving = std::ranges::count_if(
            audit.recommendations, [](const Recommendation& each) { return each.monthSaving > Money{}; });
        return fmt::format("{} would save {} a month.", pluralised(static_cast<double>(saving), "change"),
                           formatMoney(audit.monthSaving()));
    }
    if (!audit.recommendations.empty()) {
        return fmt::format("{} worth making.",
                           audit.recommendations.size() == 1
                               ? "One change is"
                               : pluralised(countOf(audit.recommendations), "change") + " are");
    }
    return audit.unknowns.empty() && !audit.estate.resources.empty()
               ? "Nothing needs to change."
               : "These exports show nothing to change.";
}

std::string auditSubline(const audit::Audit& audit) {
    std::vector<std::string> sentences;
    if (audit.isSynthetic) {
        sentences.emplace_back("This estate is synthetic: every figure in it is made up.");
    }
    const auto& changes = audit.recommendations;
    if (const auto largest = std::ranges::max_element(changes, {}, &Recommendation::monthSaving);
        changes.size() > 1 && largest->monthSaving > Money{}) {
        sentences.push_back(fmt::format("No. {} saves most, {}.", largest - changes.begin() + 1,
                                        formatMoney(*largest->monthSaving)));
    }
    if (audit.monthSaving() > Money{} && audit.billed && !audit.billed->discounts.empty()) {
        sentences.push_back(fmt::format(
            "Your bill is up to {} below Stoker's prices, so expect to save that much less.",
            formatPercent(
                std::ranges::max(audit.billed->discounts, {}, &audit::ImpliedDiscount::share).share)));
    }
    if (audit.monthSpending() > Money{}) {
        sentences.push_back(fmt::format("Spend {} a month more where data is at risk or GPUs wait.",
                                        formatMoney(audit.monthSpending())));
    }
    if (audit.estate.resources.empty()) {
        sentences.emplace_back("They describe no resource, so add the descriptions of your storage.");
    }
    if (!audit.unknowns.empty()) {
        sentences.push_back(
            fmt::format("The exports leave {} open.", pluralised(countOf(audit.unknowns), "question")));
    }
    const auto faulty = std::ranges::count_if(audit.estate.inputs, [](const audit::InputFile& each) {
        return !each.isComplete || each.format == "unknown";
    });
    if (faulty > 0) {
        sentences.push_back(fmt::format("Of {}, {} could not be read in full.",
                                        pluralised(countOf(audit.estate.inputs), "file"), faulty));
    }
    return fmt::format("{}", fmt::join(sentences, " "));
}

ReportTiles auditTiles(const audit::Audit& audit) {
    const auto [price, unpriced] = storagePriceOf(audit.estate);
    ReportTiles row;
    if (!audit.estate.resources.empty()) {
        row.tiles = {{.id = "auditSaving",
                      .caption = "Can be saved",
                      .figure = formatMoney(audit.monthSaving()),
                      .remark = "a month, by Stoker's prices",
                      .tone = Tone::Good},
                     {.id = "auditPrice",
                      .caption = "Storage today",
                      .figure = price > Money{} || unpriced == 0 ? formatMoney(price) : "unknown",
                      .remark = unpriced > 0 ? fmt::format("a month, and {} without a price", unpriced)
                                             : "a month, by Stoker's prices"}};
    }
    if (audit.billed) {
        row.tiles.push_back({.id = "auditBilled",
                             .caption = audit.billed->isComplete ? "Billed in all" : "Billed, in part",
                             .figure = formatMoney(audit.billed->total.money()),
                             .remark = periodText(audit.billed->period)});
    }
    if (const auto busy = audit.estate.meanGpuUtilization()) {
        row.tiles.push_back({.id = "auditGpus",
                             .caption = "GPUs busy",
                             .figure = formatPercent(*busy),
                             .remark = "in the logs"});
    }
    if (audit.estate.hasJobLog) {
        const auto hours = audit.estate.jobs.gpuHours();
        row.tiles.push_back(
            {.id = "auditJobs",
             .caption = "GPU-hours",
             .figure = hours ? formatCount(std::round(*hours)) : "unknown",
             .remark = "of " + pluralised(static_cast<double>(audit.estate.jobs.jobs()), "job")});
    }
    return row;
}

ReportBlocks allRecommendationBlocks(const audit::Audit& audit) {
    ReportBlocks blocks;
    for (std::size_t place = 0; place < std::min(audit.recommendations.size(), mostInFull); ++place) {
        append(blocks, recommendationBlocks(audit, place));
    }
    if (audit.recommendations.size() > mostInFull) {
        blocks.emplace_back(
            ReportText{std::string(trimmed(restText(audit.recommendations.size(), mostInFull)))});
    }
    return blocks;
}

} // namespace

ReportBlocks auditAnswer(const audit::Audit& audit) {
    return {ReportText{auditHeadline(audit), ReportText::Role::Headline, "audit.headline"},
            ReportText{auditSubline(audit), ReportText::Role::Subline, "audit.subline"}, auditTiles(audit)};
}

ReportTable recommendationTable(const audit::Audit& audit) {
    ReportTable table{.columns = {{"No.", Align::Right},
                                  {"What to do", Align::Left, 1},
                                  {"How"},
                                  {"Saves a month", Align::Right},
                                  {"Once", Align::Right, 0, 3},
                                  {"Downtime", Align::Right, 0, 2},
                                  {"Pays back", Align::Right, 0, 1}},
                      .id = "recommendations",
                      .title = "What to change",
                      .footnote = "Changes in place come first. Where one resource has several, each saving "
                                  "is on top of those before it." +
                                  restText(audit.recommendations.size(), mostRowsShown)};
    for (const Recommendation& each :
         std::span(audit.recommendations).first(std::min(audit.recommendations.size(), mostRowsShown))) {
        const std::size_t place = table.rows.size();
        table.rows.push_back(
            {.cells = {{.text = std::to_string(place + 1), .sortValue = static_cast<double>(place)},
                       {.text = each.text,
                        .pill = each.restsOnPartOfAFile ? "partial data" : "",
                        .pillTone = Tone::Warning},
                       {.pill = changeLabelOf(each),
                        .pillTone = each.change == audit::ChangeSort::InPlace ? Tone::Muted : Tone::Warning},
                       monthSavingCell(each),
                       {costsNothingOnce(each) ? "none" : amountOrUnknown(each.once)},
                       {each.downtime > Duration{} ? formatDuration(each.downtime) : "none"},
                       {paybackText(each)}},
             .id = std::to_string(place)});
    }
    return table;
}

ReportBlocks recommendationBlocks(const audit::Audit& audit, std::size_t place) {
    const Recommendation& each = audit.recommendations.at(place);
    std::string effect =
        each.monthSaving
            ? fmt::format("It {} {} a month.", *each.monthSaving < Money{} ? "costs another" : "saves",
                          formatMoney(std::max(*each.monthSaving, Money{} - *each.monthSaving)))
            : "What it does to the bill is unknown.";
    if (each.gpuSaving) {
        effect += fmt::format(" If the GPUs wait only for this system, it wins back time worth {} a month.",
                              formatMoney(*each.gpuSaving));
    }
    effect += each.once && !costsNothingOnce(each)
                  ? fmt::format(" It costs {} once.", formatMoney(*each.once))
                  : "";
    effect += each.downtime > Duration{}
                  ? fmt::format(" Expect up to {} of downtime.", formatDuration(each.downtime))
                  : "";
    effect +=
        each.workHours > 0 ? fmt::format(" It takes about {} h of work.", formatNumber(each.workHours)) : "";
    return {
        ReportText{fmt::format("{}. {}", place + 1, each.text), ReportText::Role::Subheading,
                   "recommendation.title"},
        ReportNotes{{{"Why", Tone::Muted, fmt::format("{}", fmt::join(each.evidence, " "))},
                     {"Effect", Tone::Muted, effect}},
                    "recommendation.evidence"},
        ReportCode{"Commands, which Stoker never runs", fmt::format("{}\n", fmt::join(each.commands, "\n"))}};
}

ReportNotes unknownNotes(const audit::Audit& audit) {
    std::vector<std::pair<std::string, std::vector<std::string>>> byText;
    for (const audit::OpenQuestion& each : audit.unknowns) {
        auto same = std::ranges::find(byText, each.text, [](const auto& known) { return known.first; });
        same = same == byText.end() ? byText.insert(same, {each.text, {}}) : same;
        const audit::Resource* resource = audit.resource(each.resource);
        same->second.push_back(resource != nullptr ? resource->label() : each.resource);
    }
    ReportNotes notes{.id = "unknowns", .title = "What the exports leave open"};
    for (auto& [text, names] : byText) {
        if (constexpr std::size_t most = 6; names.size() > most) {
            names[most - 1] = fmt::format("{} more", names.size() - most + 1);
            names.resize(most);
        }
        notes.notes.push_back(
            {"Unknown", Tone::Muted, joinWords(names, "and") + (names.size() > 1 ? ", each:" : ":"), text});
    }
    return notes;
}

ReportBlocks auditText(const audit::Audit& audit) {
    ReportBlocks blocks = auditAnswer(audit);
    blocks.emplace_back(recommendationTable(audit));
    append(blocks, allRecommendationBlocks(audit));
    blocks.emplace_back(ReportText{});
    blocks.emplace_back(unknownNotes(audit));
    append(blocks, resourceBlocks(audit, false));
    append(blocks, billBlocks(audit, false));
    append(blocks, inputBlocks(audit));
    blocks.emplace_back(
        ReportText{fmt::format("Prices: version {}, as of {}.", audit.priceVersion, audit.pricesAsOf)});
    return blocks;
}

ReportDocument auditDocument(const audit::Audit& audit, const ReportSettings& settings) {
    constexpr std::size_t mostOnFirstPage = 10;
    const std::string usualTitle = audit.isSynthetic ? "Audit of a synthetic estate" : "Audit of the storage";
    ReportDocument document{.title = settings.title.empty() ? usualTitle : settings.title,
                            .author = settings.author,
                            .date = settings.date,
                            .subject = fmt::format("{} in {}.",
                                                   pluralised(countOf(audit.estate.resources), "resource"),
                                                   pluralised(countOf(audit.estate.inputs), "exported file")),
                            .aboutPrices = "prices as of " + audit.pricesAsOf,
                            .priceVersion = audit.priceVersion,
                            .summary = auditAnswer(audit)};
    ReportTable first = recommendationTable(audit);
    ReportBlocks changes = allRecommendationBlocks(audit);
    if (first.rows.size() > mostOnFirstPage) {
        changes.insert(changes.begin(), first);
        first.rows.resize(mostOnFirstPage);
        first.title = "The first changes";
    }
    document.summary.emplace_back(std::move(first));
    document.add("The changes", std::move(changes));
    document.add("What is unknown", audit.unknowns.empty()
                                        ? ReportBlocks()
                                        : ReportBlocks{ReportNotes{unknownNotes(audit).notes}});
    document.add("Use against the limits", resourceBlocks(audit, true));
    document.add("The bill", billBlocks(audit, true));
    document.add("What was read", inputBlocks(audit));
    return document;
}

} // namespace stoker::report
