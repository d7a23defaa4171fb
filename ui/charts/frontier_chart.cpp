#include "ui/charts/frontier_chart.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <QLineSeries>
#include <QMouseEvent>
#include <QScatterSeries>

#include <cmath>
#include <ranges>

namespace stoker {
namespace {

/// Options dearer than this many times the best are left out, so that the close ones can be told apart.
constexpr double frontierReach = 2;

using TickFormat = std::function<QString(double)>;

/// Both axes are logarithmic: the selected option can cost a hundred times the best.
QPointF logPlace(const Option& option) {
    const double dollars = option.cost.totals.value_or(CostTotals{}).total.dollars();
    return {std::log10(std::max(option.figures.elapsed, units::second) / units::hour),
            std::log10(std::max(dollars, 0.01))};
}

/// `low` and `high` are logarithms; `format` gets plain values.
ChartScale logScale(double low, double high, const TickFormat& format) {
    const double padding = std::max(0.1 * (high - low), 0.02);
    ChartScale scale{.low = low - padding, .high = high + padding};
    const double decades = scale.high - scale.low;
    if (decades < 0.8) {
        scale.ticks = roundScale(std::pow(10.0, scale.low), std::pow(10.0, scale.high), 4, format).ticks;
    } else {
        const auto multiples = decades < 2 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
        for (auto decade = static_cast<int>(std::floor(scale.low)); decade <= scale.high; ++decade) {
            for (const double multiple : multiples) {
                const double value = multiple * std::pow(10.0, decade);
                scale.ticks.emplace_back(value, format(value));
            }
        }
    }
    for (auto& tick : scale.ticks) {
        tick.first = std::log10(tick.first);
    }
    std::erase_if(scale.ticks,
                  [&](const auto& tick) { return tick.first < scale.low || tick.first > scale.high; });
    return scale;
}

bool isWithinReach(const Advice& advice, const Option& option, const Option& selected) {
    const auto& first = advice.options.front().cost.totals;
    return option.cost.totals && (&option == &selected || option.onFrontier || !first ||
                                  option.cost.totals->total <= first->total * frontierReach);
}

QString dotToolTip(const Option& option) {
    const QString figures = QObject::tr("%1 in all, %2 to finish")
                                .arg(totalText(option), toQt(formatDuration(option.figures.elapsed)));
    return optionTitle(option) + '\n' + figures +
           (option.meetsGoal() ? "" : '\n' + toQt(option.unmet.front()));
}

} // namespace

FrontierChart::FrontierChart() : ChartView("frontierChart") {
    setMouseTracking(true);
    setMinimumHeight(200);
}

void FrontierChart::present(const Advice& advice, const Option& selected) {
    dots_.clear();
    QPolygonF places;
    for (const Option& option : advice.options) {
        if (isWithinReach(advice, option, selected)) {
            dots_.push_back({option.id, logPlace(option), dotToolTip(option)});
            places << dots_.back().at;
        }
    }
    if (dots_.empty()) {
        restart({}, {}, {});
        setNotice(tr("No option has all its prices."));
        return;
    }
    const QRectF bounds = places.boundingRect();
    restart(logScale(bounds.left(), bounds.right(),
                     [](double hours) { return tr("%1 h").arg(toQt(formatNumber(hours))); }),
            logScale(bounds.top(), bounds.bottom(),
                     [](double dollars) { return toQt(formatMoney(Money::fromDollars(dollars))); }),
            {0, gridStep, 0, 0});
    plotFrontier(advice);
    // The best is drawn last, on top.
    for (const Dot& dot : dots_ | std::views::reverse) {
        const Option& option = *advice.option(dot.optionId);
        const QColor colour = serviceColour(option.layout.storage.service);
        plotDot(dot.at, option.meetsGoal() ? colour : colours().surface,
                QPen(option.meetsGoal() ? colours().surface : colour, 1), 11);
    }
    if (selected.cost.totals) {
        plotDot(logPlace(selected), Qt::transparent, QPen(colours().accent, 2), 17);
    }

    QSet<const Option*> labelled;
    for (const Option* option : {&selected, advice.option(advice.recommended.value_or("")), advice.today()}) {
        if (option != nullptr && dotOf(option->id) && !labelled.contains(option)) {
            labelled << option;
            addLabel({logPlace(*option),
                      ' ' + optionTag(advice, *option) + ' ',
                      colourOf(option == &selected ? Tone::Accent : Tone::Plain),
                      {Qt::AlignRight | Qt::AlignBottom, Qt::AlignRight, Qt::AlignLeft | Qt::AlignBottom,
                       Qt::AlignLeft}});
        }
    }
}

void FrontierChart::plotFrontier(const Advice& advice) {
    QList<QPointF> points;
    for (const Dot& dot : dots_) {
        if (advice.option(dot.optionId)->onFrontier) {
            points << dot.at;
        }
    }
    std::ranges::sort(points, {}, &QPointF::x);
    auto* line = new QLineSeries;
    line->append(points);
    line->setPen(QPen(colours().neutralBar, 2));
    plot(line);
}

void FrontierChart::plotDot(QPointF at, const QColor& fill, const QPen& rim, double diameter) {
    auto* dot = new QScatterSeries;
    dot->append(at);
    dot->setMarkerSize(diameter);
    dot->setBrush(fill);
    dot->setPen(rim);
    plot(dot);
}

std::optional<QPoint> FrontierChart::dotOf(std::string_view optionId) const {
    const auto dot = std::ranges::find(dots_, optionId, &Dot::optionId);
    return dot == dots_.end() ? std::nullopt : std::optional(positionOf(dot->at).toPoint());
}

const FrontierChart::Dot* FrontierChart::dotNear(QPointF position) const {
    const auto distance = [&](const Dot& dot) { return QLineF(positionOf(dot.at), position).length(); };
    const auto nearest = std::ranges::min_element(dots_, {}, distance);
    return nearest != dots_.end() && distance(*nearest) <= cardGap ? &*nearest : nullptr;
}

QString FrontierChart::toolTipAt(QPointF position) const {
    const Dot* dot = dotNear(position);
    return dot != nullptr ? dot->toolTip : QString();
}

void FrontierChart::mousePressEvent(QMouseEvent* event) {
    if (const Dot* dot = dotNear(event->position())) {
        emit optionPicked(toQt(dot->optionId));
    }
}

void FrontierChart::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(dotNear(event->position()) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

} // namespace stoker
