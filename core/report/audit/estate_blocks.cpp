#include "core/base/text.h"
#include "core/catalog/provider.h"
#include "core/report/audit/audit_charts.h"
#include "core/report/audit/audit_pages.h"
#include "core/report/audit/audit_phrases.h"
#include "core/report/training/phrases.h"

#include <algorithm>

namespace stoker::report {
namespace {

std::string formatLabelOf(const std::string& format) {
    static const std::map<std::string_view, std::string_view> words{{"unknown", "not read"},
                                                                    {"cur", "Cost and Usage Report"},
                                                                    {"cur2", "Cost and Usage Report 2.0"},
                                                                    {"focus", "FOCUS"},
                                                                    {"csv", "CSV"},
                                                                    {"explorer", "Explorer"},
                                                                    {"cloudwatch", "CloudWatch"},
                                                                    {"nvidia", "NVIDIA"},
                                                                    {"smi", "SMI"},
                                                                    {"dcgm", "DCGM"},
                                                                    {"nat", "NAT"},
                                                                    {"vpc", "VPC"},
                                                                    {"fsx", "FSx"},
                                                                    {"sacct", "Slurm accounting"}};
    std::vector<std::string> parts;
    for (const std::string_view word : splitAt(format, "_")) {
        const auto known = words.find(word);
        std::string& part = parts.emplace_back(known != words.end() ? known->second : word);
        // The services' names are initials.
        if (constexpr std::size_t initials = 3; known == words.end() && word.size() <= initials) {
            std::ranges::transform(part, part.begin(),
                                   [](unsigned char each) { return static_cast<char>(std::toupper(each)); });
        }
    }
    return sentenceCase(fmt::format("{}", fmt::join(parts, " ")));
}

ReportRow resourceRow(const audit::Audit& audit, const audit::Resource& each) {
    const auto load = std::ranges::find(audit.loads, each.id, &audit::LoadHistory::resource);
    const std::string state =
        each.state == audit::Resource::State::InUse ? "" : std::string(nameOf(each.state));
    const std::size_t rest = each.title.find(" · ");
    return {
        {{.text = each.name.empty() ? each.id : each.name,
          .detail = each.name.empty() || each.name == each.id ? "" : each.id,
          .pill = state,
          .swatch = findTerm<ServiceInfo>(each.service) != nullptr ? Paint(each.service) : Paint()},
         {each.title.empty() ? billedServiceLabel(each.service) : each.title.substr(0, rest),
          each.zone.empty() ? each.region : each.zone},
         {each.capacity ? formatGiB(*each.capacity) : ""},
         {each.used ? formatBytes(*each.used) : "",
          each.use.fullest ? formatPercent(*each.use.fullest) + " full" : ""},
         {load != audit.loads.end()
              ? formatPercent(std::ranges::max(load->shares, {}, &std::pair<Instant, double>::second).second)
              : ""},
         {.text = amountOrUnknown(each.perMonth()), .tone = each.perMonth() ? Tone::Plain : Tone::Muted}}};
}

ReportTable instanceTable(const audit::Estate& estate) {
    std::map<std::array<std::string, 3>, std::vector<const audit::Resource*>> groups;
    for (const audit::Resource& each : estate.resources) {
        if (each.sort == audit::Resource::Sort::Instance) {
            groups[{each.instanceType, each.zone.empty() ? each.region : each.zone,
                    replaced(std::string(nameOf(each.state)), {"in_use"}, "running")}]
                .push_back(&each);
        }
    }
    ReportTable table{.columns = {{"Instance type", Align::Left, 1},
                                  {"Where"},
                                  {"State"},
                                  {"Count", Align::Right},
                                  {"GPUs", Align::Right}},
                      .id = "instances",
                      .title = "Instances"};
    for (const auto& [key, all] : groups) {
        table.rows.push_back(
            rowOfTexts({key[0], key[1], key[2], formatWhole(countOf(all)),
                        all.front()->gpus > 0 ? formatWhole(countOf(all) * all.front()->gpus) : ""}));
    }
    return table;
}

} // namespace

std::string billedServiceLabel(const std::string& service) {
    if (const auto* known = findTerm<ServiceInfo>(service)) {
        return std::string(known->kind == ServiceKind::ObjectStore ? providerOf({}).objectStoreName
                                                                   : known->label);
    }
    if (service == providerOf({}).computeService) {
        return "Instances";
    }
    return sentenceCase(replaced(replaced(replaced(service, {"nat_"}, "NAT "), {"fsx"}, "FSx"), {"_"}, " "));
}

std::string discountCommand(const audit::ImpliedDiscount& discount) {
    return fmt::format("stoker-cli prices discount {} {:g} --apply", discount.service, discount.share * 100);
}

ReportBlocks resourceBlocks(const audit::Audit& audit, bool withCharts) {
    std::vector<const audit::Resource*> stores;
    for (const audit::Resource& each : audit.estate.resources) {
        if (each.sort != audit::Resource::Sort::Instance) {
            stores.push_back(&each);
        }
    }
    std::ranges::stable_sort(stores, std::greater{}, &audit::Resource::perMonth);
    ReportTable table{
        .columns = {{"Resource", Align::Left, 1},
                    {"Type"},
                    {"Capacity", Align::Right, 0, 2},
                    {"Used", Align::Right, 0, 3},
                    {"Peak load", Align::Right, 0, 1},
                    {"A month", Align::Right}},
        .id = "resources",
        .title = "The storage",
        .footnote = "A blank is unknown. Prices include the traffic that was measured, and no backups." +
                    restText(stores.size(), mostRowsShown)};
    ReportBlocks charts;
    for (const audit::Resource* each : std::span(stores).first(std::min(stores.size(), mostRowsShown))) {
        table.rows.push_back(resourceRow(audit, *each));
        const auto load = std::ranges::find(audit.loads, each->id, &audit::LoadHistory::resource);
        if (withCharts && load != audit.loads.end() && charts.size() < mostInFull) {
            ReportChart chart = loadChart(*each, *load);
            chart.besidePrevious = charts.size() % 2 == 1;
            charts.emplace_back(std::move(chart));
        }
    }
    ReportBlocks blocks{std::move(table)};
    append(blocks, std::move(charts));
    blocks.emplace_back(instanceTable(audit.estate));
    return audit.estate.resources.empty() ? ReportBlocks() : blocks;
}

ReportBlocks billBlocks(const audit::Audit& audit, bool withChart) {
    if (!audit.billed) {
        return {};
    }
    const audit::Billed& billed = *audit.billed;
    ReportTable services{.columns = {{"Service", Align::Left, 1}, {"Billed", Align::Right}},
                         .id = "billed",
                         .title = "The bill, " + periodText(billed.period)};
    for (const audit::ServiceAmount& each :
         std::span(billed.services).first(std::min(billed.services.size(), mostInFull))) {
        services.rows.push_back(
            rowOfTexts({billedServiceLabel(each.service), formatCents(each.amount.money())}));
    }
    services.rows.push_back(
        {{{billed.isComplete ? "Total" : "Total of what could be read"}, {formatCents(billed.total.money())}},
         RowRole::Total});
    services.footnote = trimmed(restText(billed.services.size(), mostInFull));
    ReportTable checks{.columns = {{"Resource", Align::Left, 1},
                                   {"For", Align::Right, 0, 1},
                                   {"Stoker", Align::Right},
                                   {"Billed", Align::Right},
                                   {"Difference", Align::Left, 1.5}},
                       .id = "priceChecks",
                       .title = "Stoker's price beside the bill"};
    for (const audit::PriceCheck& each :
         std::span(billed.checks).first(std::min(billed.checks.size(), mostRowsShown))) {
        const audit::Resource* resource = audit.resource(each.subject);
        checks.rows.push_back(rowOfTexts(
            {resource != nullptr ? resource->label() : "All of " + billedServiceLabel(each.service),
             pluralised(std::round(each.time / units::day * 10) / 10, "day"), formatCents(each.priced),
             formatCents(each.billed), each.explanation}));
    }
    ReportNotes discounts{.id = "discounts", .title = "Discounts that the bill implies"};
    for (const audit::ImpliedDiscount& each : billed.discounts) {
        discounts.notes.push_back({"Discount", Tone::Good,
                                   fmt::format("{} is billed {} below Stoker's prices.",
                                               billedServiceLabel(each.service), formatPercent(each.share)),
                                   "If you have that discount, enter it with: " + discountCommand(each)});
    }
    ReportBlocks blocks{std::move(services), std::move(checks), std::move(discounts)};
    if (withChart) {
        blocks.insert(blocks.begin(), billChart(billed));
    }
    return blocks;
}

ReportBlocks inputBlocks(const audit::Audit& audit) {
    std::vector<const audit::InputFile*> inputs;
    std::ranges::transform(audit.estate.inputs, std::back_inserter(inputs),
                           [](const audit::InputFile& each) { return &each; });
    std::ranges::stable_sort(inputs, {}, [](const audit::InputFile* each) {
        return std::pair(each->isComplete && each->format != "unknown", each->notes.empty());
    });
    ReportTable table{.columns = {{"File", Align::Left, 1}, {"Read as"}},
                      .id = "inputs",
                      .title = "The files",
                      .footnote = std::string(trimmed(restText(inputs.size(), mostRowsShown)))};
    for (const audit::InputFile* each : std::span(inputs).first(std::min(inputs.size(), mostRowsShown))) {
        const bool isUnknown = each->format == "unknown";
        table.rows.push_back({.cells = {{each->path},
                                        {.text = formatLabelOf(each->format),
                                         .tone = isUnknown ? Tone::Warning : Tone::Plain,
                                         .pill = each->isComplete || isUnknown ? "" : "incomplete",
                                         .pillTone = Tone::Warning}},
                              .note = fmt::format("{}", fmt::join(each->notes, " "))});
    }
    ReportTable gpus{.columns = {{"GPU", Align::Right},
                                 {"Log", Align::Left, 1},
                                 {"Samples", Align::Right},
                                 {"Busy", Align::Right}},
                     .id = "gpus",
                     .title = "The GPUs in the logs",
                     .footnote = "A low figure proves waiting. A high one does not disprove it, since a GPU "
                                 "that waits for a peer counts as busy."};
    for (const auto& [gpu, source] :
         std::span(audit.estate.gpus).first(std::min(audit.estate.gpus.size(), mostInFull))) {
        gpus.rows.push_back(rowOfTexts(
            {std::to_string(gpu.index), gpu.host.empty() ? audit.estate.inputs[source].path : gpu.host,
             formatWhole(static_cast<double>(gpu.samples)),
             gpu.meanUtilization() ? formatPercent(*gpu.meanUtilization()) : "unknown"}));
    }
    return {std::move(table), std::move(gpus)};
}

} // namespace stoker::report
