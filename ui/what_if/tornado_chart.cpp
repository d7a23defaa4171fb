#include "ui/what_if/tornado_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/text.h"
#include "ui/what_if/what_if_wording.h"

namespace stoker {
namespace {

constexpr std::size_t mostTornadoRows = 8;
constexpr int tornadoRowHeight = 46;

double tornadoFigure(const Contender& contender, bool byTime) {
    return byTime ? contender.elapsed / units::hour : contender.total.value_or(Money{}).dollars();
}

QColor endColour(bool high) {
    return high ? QColor(0xf0b030) : colours().bar;
}

QString endLabel(const Influence::End& end, bool byTime) {
    return TornadoChart::tr("%1 at %2").arg(TornadoChart::figureText(end.leader, byTime), toQt(end.value));
}

std::string influencesCsv(const Influences& influences) {
    CsvWriter csv({"key", "kind", "value", "end", "end_value", "leader", "total_usd", "elapsed_seconds",
                   "changes_winner", "swing"});
    for (const Influence& each : influences.list) {
        for (const Influence::End* end : {&each.low, &each.high}) {
            csv.text(each.key).text(
                std::array{"entered", "assumed", "fact"}.at(static_cast<std::size_t>(each.kind)));
            csv.text(each.value).text(end == &each.low ? "low" : "high").text(end->value);
            csv.text(end->leader.name).money(end->leader.total).number(end->leader.elapsed / units::second);
            csv.flag(end->changesWinner).number(each.swing).endRow();
        }
    }
    return csv.content();
}

} // namespace

TornadoChart::TornadoChart() : ChartView("tornadoChart") {
    setPlotHeight(4 * tornadoRowHeight);
}

QString TornadoChart::figureText(const Contender& contender, bool byTime) {
    return byTime ? toQt(formatDuration(contender.elapsed)) : totalText(contender);
}

QString TornadoChart::influenceTitle(const Influence& influence) {
    const QString label = capitalised(toQt(influence.label)).section(';', 0, 0); // A remark may follow.
    return label.endsWith('.') ? label.chopped(1) : label;
}

QString TornadoChart::kindTitle(Influence::Kind kind) {
    return std::array{tr("entered"), tr("assumed"), tr("catalogue")}.at(static_cast<std::size_t>(kind));
}

void TornadoChart::present(const Influences& influences, bool byTime) {
    const auto shown = std::span(influences.list).first(std::min(influences.list.size(), mostTornadoRows));
    if (shown.empty()) {
        showNotice(tr("No figure moves the result."));
        return;
    }
    const double present = tornadoFigure(influences.present, byTime);
    ChartScale scale{.low = present, .high = present};
    int labelRoom = 0;
    for (const Influence& influence : shown) {
        for (const Influence::End* end : {&influence.low, &influence.high}) {
            scale.low = std::min(scale.low, tornadoFigure(end->leader, byTime));
            scale.high = std::max(scale.high, tornadoFigure(end->leader, byTime));
            labelRoom = std::max(labelRoom, textWidth(endLabel(*end, byTime)) + cardGap);
        }
    }
    scale.high = scale.high > scale.low ? scale.high : scale.low + 1;
    const auto rows = static_cast<int>(shown.size());
    setPlotHeight(tornadoRowHeight * rows);
    const QString now = figureText(influences.present, byTime);
    restart(scale, {.low = 0.5 - rows, .high = 0.5}, {labelRoom, 2, labelRoom, 0},
            {{tr("At its low end"), endColour(false)},
             {tr("At its high end"), endColour(true)},
             {(byTime ? tr("Bars start at the present result: %1 to finish")
                      : tr("Bars start at the present result: %1 in all"))
                  .arg(now)}});
    double level = 0;
    for (const Influence& influence : shown) {
        plotRow(influence, present, level, byTime);
        level -= 1;
    }
    setCsv(influencesCsv(influences));
}

void TornadoChart::plotRow(const Influence& influence, double present, double level, bool byTime) {
    const QString title =
        tr("%1: %2 (%3)").arg(influenceTitle(influence), toQt(influence.value), kindTitle(influence.kind));
    addRowTitle(level + 0.24, title, colours().text);
    const double middle = level - 0.16;
    constexpr double half = 0.17;
    const auto figure = [&](const Influence::End* end) { return tornadoFigure(end->leader, byTime); };
    const auto [left, right] = std::ranges::minmax({&influence.low, &influence.high}, {}, figure);
    // Where both ends lie on one side, the longer bar goes under the shorter.
    const bool leftIsLonger = std::abs(figure(left) - present) > std::abs(figure(right) - present);
    for (const Influence::End* end : {leftIsLonger ? left : right, leftIsLonger ? right : left}) {
        addBox({present, middle - half, figure(end) - present, 2 * half}, endColour(end == &influence.high));
    }
    addBox({present, middle - 1.3 * half, 0, 2.6 * half}, colours().text);
    const QRectF extent(QPointF(std::min(present, figure(left)), middle - half),
                        QPointF(std::max(present, figure(right)), middle + half));
    addLabel({{extent.left(), middle}, endLabel(*left, byTime), colours().muted, {Qt::AlignLeft}});
    addLabel({{extent.right(), middle}, endLabel(*right, byTime), colours().muted, {Qt::AlignRight}});
    addSpot({extent, title + '\n' + endLabel(*left, byTime) + ": " + toQt(left->leader.name) + '\n' +
                         endLabel(*right, byTime) + ": " + toQt(right->leader.name)});
}

} // namespace stoker
