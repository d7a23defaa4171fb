#include "ui/cost/cost_tables.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace stoker {
namespace {

constexpr std::array paymentTimes{Per::Run, Per::Month, Per::Once};

QString paymentTitle(Per per) {
    const std::array titles{QObject::tr("Each run"), QObject::tr("Each month"), QObject::tr("Once")};
    return titles.at(static_cast<std::size_t>(per));
}

std::optional<Money> subtotalOf(const Cost& cost, Per per) {
    if (!cost.totals) {
        return std::nullopt;
    }
    const std::array parts{cost.totals->run, cost.totals->month, cost.totals->once};
    return parts.at(static_cast<std::size_t>(per));
}

FigureCell amountCell(const std::optional<Money>& amount, bool strong = false) {
    if (!amount) {
        return {.text = QObject::tr("unknown"), .tone = Tone::Warning, .strong = strong};
    }
    return {.text = toQt(formatCents(*amount)), .sortValue = amount->dollars(), .strong = strong};
}

/// With enough digits for a reader to check the product: seven, or all before the point.
QString exactQuantity(double quantity) {
    const int magnitude = quantity > 0 ? static_cast<int>(std::floor(std::log10(quantity))) : 0;
    const int decimals = std::clamp(6 - magnitude, 0, 10);
    QString digits = QLocale(QLocale::English).toString(quantity, 'f', decimals);
    while (digits.contains('.') && (digits.endsWith('0') || digits.endsWith('.'))) {
        digits.chop(1);
    }
    return digits;
}

FigureRow sumRow(const Cost& cost, Per per) {
    const std::optional<Money> each = subtotalOf(cost, per);
    // What the lines add to the total, so that this table holds no arithmetic of its own.
    const auto inAll = each ? std::optional(cost.overAllRuns({.per = per, .amount = each})) : std::nullopt;
    return {.cells = {{.text = paymentTitle(per)},
                      amountCell(each),
                      {.text = "× " + exactQuantity(cost.times(per)), .tone = Tone::Muted},
                      amountCell(inAll)}};
}

std::optional<Money> totalOf(const Option& option) {
    return option.cost.totals ? std::optional(option.cost.totals->total) : std::nullopt;
}

FigureCell sourceCell(const CostLine& line) {
    if (!line.unitPrice) {
        return {.text = QObject::tr("No price for this item in %1").arg(toQt(line.region)),
                .tone = Tone::Warning};
    }
    const QString source = toQt(line.provenance.source);
    // "owner/repository@commit:folder/file" is told by its repository and any remark; the tooltip has it
    // whole.
    static const QRegularExpression inRepository("^([\\w.-]+/[\\w.-]+)@\\w+:\\S*( .*)?$");
    const QRegularExpressionMatch parts = inRepository.match(source);
    return {.text = parts.hasMatch() ? parts.captured(1) : QString(source).remove("https://"),
            .tone = Tone::Muted,
            .detail = toQt(line.provenance.date) + parts.captured(2),
            .toolTip = source};
}

FigureCell confidenceCell(const CostLine& line) {
    if (!line.unitPrice) {
        return {};
    }
    if (line.negotiated || line.hasEnteredPrice()) {
        return {.pill = QObject::tr("Your price"), .pillTone = Tone::Accent};
    }
    const Confidence confidence = line.provenance.confidence;
    return {.pill = capitalised(toQt(nameOf(confidence))),
            .pillTone = confidence <= Confidence::Derived ? Tone::Good : Tone::Warning};
}

FigureRow lineRow(const CostLine& line, bool withRegion) {
    const QString item = toQt(line.service + " · " + line.item);
    const QString placedItem = item + " · " + toQt(line.region);
    const FigureCell price = line.unitPrice
                                 ? FigureCell{.text = "× " + toQt(formatUnitPrice(*line.unitPrice))}
                                 : amountCell(std::nullopt);
    return {toQt(line.service + '/' + line.item),
            {{.text = toQt(line.purpose),
              .detail = withRegion ? placedItem : item,
              .swatch = costKindColour(line.kind),
              .toolTip = costKindTitle(line.kind) + ": " + toQt(line.purpose) + '\n' + placedItem},
             {.text = exactQuantity(line.quantity), .detail = toQt(line.unit)},
             price,
             amountCell(line.amount),
             sourceCell(line),
             confidenceCell(line)}};
}

} // namespace

std::vector<FigureColumn> costSumColumns() {
    return {{QObject::tr("Paid"), Qt::AlignLeft, true},
            {QObject::tr("Amount"), Qt::AlignRight},
            {QObject::tr("Times"), Qt::AlignRight},
            {QObject::tr("In all"), Qt::AlignRight}};
}

std::vector<FigureRow> costSumRows(const Option& option) {
    std::vector<FigureRow> rows;
    rows.reserve(paymentTimes.size());
    for (const Per per : paymentTimes) {
        rows.push_back(sumRow(option.cost, per));
    }
    rows.push_back(
        {"total",
         {{.text = QObject::tr("Total"), .strong = true}, {}, {}, amountCell(totalOf(option), true)}});
    const std::array figures{"run_usd", "month_usd", "once_usd", "total_usd"};
    for (std::size_t row = 0; row < figures.size(); ++row) {
        rows.at(row).cells.back().explains = {toQt(option.id), figures.at(row)};
    }
    return rows;
}

std::vector<FigureColumn> costLineColumns() {
    return {{QObject::tr("For"), Qt::AlignLeft, true},
            {QObject::tr("Quantity"), Qt::AlignRight},
            {QObject::tr("Unit price"), Qt::AlignRight},
            {QObject::tr("Amount"), Qt::AlignRight},
            {QObject::tr("Source of the price"), Qt::AlignLeft, true},
            {QObject::tr("Confidence"), Qt::AlignLeft, false, 1}};
}

std::vector<FigureRow> costLineRows(const Option& option) {
    const Cost& cost = option.cost;
    const bool severalRegions =
        std::ranges::adjacent_find(cost.lines, std::not_equal_to(), &CostLine::region) != cost.lines.end();
    std::vector<FigureRow> rows;
    for (const Per per : paymentTimes) {
        if (std::ranges::count(cost.lines, per, &CostLine::per) > 0) {
            rows.push_back({.cells = {{.text = paymentTitle(per), .strong = true},
                                      {},
                                      {},
                                      amountCell(subtotalOf(cost, per), true)}});
        }
        for (const CostLine& line : cost.lines) {
            if (line.per == per) {
                rows.push_back(lineRow(line, severalRegions));
                rows.back().cells.at(3).explains = {toQt(option.id), toQt(nameOf(per)) + "_usd"};
            }
        }
    }
    return rows;
}

} // namespace stoker
