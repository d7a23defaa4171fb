#include "core/base/format.h"
#include "core/report/training/phrases.h"
#include "core/report/training/tables/tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::report {
namespace {

struct Payment {
    Per per;
    const char* title;
    Money CostTotals::* subtotal;
    const char* figure;
};

constexpr std::array<Payment, 3> payments{{{Per::Run, "Each run", &CostTotals::run, "run_usd"},
                                           {Per::Month, "Each month", &CostTotals::month, "month_usd"},
                                           {Per::Once, "Once", &CostTotals::once, "once_usd"}}};

std::string titleOf(const Payment& payment, const Cost& cost) {
    return payment.per == Per::Run ? fmt::format("Each {}", cost.runName) : payment.title;
}

std::optional<Money> subtotalOf(const Cost& cost, const Payment& payment) {
    return cost.totals ? std::optional(*cost.totals.*payment.subtotal) : std::nullopt;
}

struct LineGroup {
    std::string title;
    std::optional<Money> subtotal;
    const char* figure = "total_usd";
    std::vector<const CostLine*> lines;
};

/// By system where the lines name theirs, else by the time of payment.
std::vector<LineGroup> lineGroupsOf(const Cost& cost) {
    std::vector<LineGroup> groups;
    if (std::ranges::any_of(cost.lines, [](const CostLine& line) { return !line.system.empty(); })) {
        for (const CostLine& line : cost.lines) {
            if (groups.empty() || groups.back().lines.back()->system != line.system) {
                groups.push_back({line.system.empty() ? "GPUs and network" : line.system, Money{}});
            }
            LineGroup& group = groups.back();
            group.subtotal =
                group.subtotal && line.amount ? std::optional(*group.subtotal + *line.amount) : std::nullopt;
            group.lines.push_back(&line);
        }
        return groups;
    }
    for (const Payment& payment : payments) {
        LineGroup& group =
            groups.emplace_back(LineGroup{titleOf(payment, cost), subtotalOf(cost, payment), payment.figure});
        for (const CostLine& line : cost.lines) {
            if (line.per == payment.per) {
                group.lines.push_back(&line);
            }
        }
    }
    std::erase_if(groups, [](const LineGroup& group) { return group.lines.empty(); });
    return groups;
}

ReportCell amountCell(const std::optional<Money>& amount, WhySubject why = {}) {
    return {
        .text = centsOrUnknown(amount), .tone = amount ? Tone::Plain : Tone::Warning, .why = std::move(why)};
}

ReportCell purposeCell(const CostLine& line, const Cost& cost, LineDetail detail) {
    const CostLine& first = *std::ranges::find_if(cost.lines, [&](const CostLine& each) {
        return each.service == line.service && each.item == line.item && each.region == line.region;
    });
    // Where room is short, a region that all lines share goes without saying.
    const bool withRegion =
        detail == LineDetail::Item ||
        std::ranges::count(cost.lines, line.region, &CostLine::region) < std::ssize(cost.lines);
    const std::string item = line.service + " · " + line.item;
    const std::string placed = item + " · " + line.region;
    const char* band = first.unitPrice != line.unitPrice ? " · another volume band" : "";
    return {.text = line.purpose,
            .detail = detail == LineDetail::None ? "" : (withRegion ? placed : item) + band,
            .swatch = costKindShade(line.kind),
            .toolTip = fmt::format("{}: {}\n{}", costKindTitle(line.kind), line.purpose, placed)};
}

/// The tooltip has the source whole.
ReportCell sourceCell(const CostLine& line) {
    if (!line.unitPrice) {
        return {.text = "No price for this item in " + line.region, .tone = Tone::Warning};
    }
    const std::string& source = line.provenance.source;
    ReportCell cell{.text = withoutSourceFiles(priceListOf(line)),
                    .detail = line.provenance.date,
                    .tone = Tone::Muted,
                    .toolTip = source};
    if (constexpr std::string_view scheme = "https://"; source.starts_with(scheme)) {
        cell.text.erase(0, scheme.size());
    }
    return cell;
}

ReportCell confidenceCell(const CostLine& line) {
    if (!line.unitPrice) {
        return {};
    }
    if (line.negotiated || line.hasEnteredPrice()) {
        return {.pill = "Your price", .pillTone = Tone::Accent};
    }
    const Confidence confidence = line.provenance.confidence;
    return {.pill = sentenceCase(nameOf(confidence)),
            .pillTone = confidence <= Confidence::Derived ? Tone::Good : Tone::Warning};
}

} // namespace

ReportTable costLineTable(const Cost& cost, LineDetail detail, const std::string& optionId) {
    ReportTable table{.columns = {{"For", Align::Left, 1},
                                  {"Quantity", Align::Right},
                                  {"Unit", Align::Left, 0, 2},
                                  {"Unit price", Align::Right},
                                  {"Amount", Align::Right}},
                      .id = "costLines"};
    const bool withSources = detail == LineDetail::ItemAndSource;
    if (withSources) {
        table.columns.insert(table.columns.end(),
                             {{"Source of the price", Align::Left, 1}, {"Confidence", Align::Left, 0, 1}});
    }
    for (const LineGroup& group : lineGroupsOf(cost)) {
        table.rows.push_back({{{group.title}, {}, {}, {}, amountCell(group.subtotal)}, RowRole::Group});
        for (const CostLine* each : group.lines) {
            const CostLine& line = *each;
            std::vector<ReportCell> cells{
                purposeCell(line, cost, detail),
                {checkableQuantity(line.quantity, line.unitPrice.value_or(Money{}))},
                {.text = line.unit, .tone = Tone::Muted},
                line.unitPrice
                    ? ReportCell{formatUnitPrice(*line.unitPrice), line.negotiated ? "negotiated" : ""}
                    : amountCell(std::nullopt),
                amountCell(line.amount, {optionId, group.figure})};
            if (withSources) {
                cells[1].detail = std::exchange(cells[2].text, {}); // The unit's column makes way.
                cells.insert(cells.end(), {sourceCell(line), confidenceCell(line)});
            }
            table.rows.push_back({std::move(cells)});
        }
    }
    return table;
}

ReportTable costSumTable(const Cost& cost, const std::string& optionId) {
    ReportTable table{.columns = {{"Paid", Align::Left, 1},
                                  {"Amount", Align::Right},
                                  {"Times", Align::Right},
                                  {"In all", Align::Right}},
                      .id = "costSum",
                      .title = "How the total follows"};
    for (const Payment& payment : payments) {
        const std::optional<Money> each = subtotalOf(cost, payment);
        const double often = cost.times(payment.per);
        if (often == 0) {
            continue;
        }
        table.rows.push_back(
            {{{titleOf(payment, cost)},
              each ? ReportCell{checkableAmount(*each, often)} : amountCell(std::nullopt),
              {.text = "× " + checkableQuantity(often, each.value_or(Money{})), .tone = Tone::Muted},
              amountCell(each ? std::optional(*each * often) : std::nullopt, {optionId, payment.figure})}});
    }
    table.rows.push_back(
        {{{"Total"}, {}, {}, amountCell(totalOf(cost), {optionId, "total_usd"})}, RowRole::Total});
    return table;
}

} // namespace stoker::report
