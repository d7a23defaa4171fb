#include "ui/charts/frontier_chart.h"

#include "core/base/csv_writer.h"
#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <cmath>
#include <ranges>

namespace stoker {
namespace {

/// Options dearer than this many times the best are left out, so that the close ones can be told apart.
constexpr double frontierReach = 2;

/// Both axes are logarithmic: the selected option can cost a hundred times the best.
QPointF logPlace(const Option& option) {
    const double dollars = option.cost.totals.value_or(CostTotals{}).total.dollars();
    return {std::log10(std::max(option.figures.elapsed, units::millisecond) / units::hour),
            std::log10(std::max(dollars, 1e-6))};
}

std::vector<const Option*> optionsWithinReach(const Advice& advice, const Option& selected) {
    const auto& first = advice.options.front().cost.totals;
    std::vector<const Option*> shown;
    for (const Option& option : advice.options) {
        if (option.cost.totals && (&option == &selected || option.onFrontier || !first ||
                                   option.cost.totals->total <= first->total * frontierReach)) {
            shown.push_back(&option);
        }
    }
    return shown;
}

QString dotToolTip(const Option& option) {
    const QString figures = FrontierChart::tr("%1 in all, %2 to finish")
                                .arg(totalText(option), toQt(formatDuration(option.figures.elapsed)));
    return optionTitle(option) + '\n' + figures +
           (option.meetsGoal() ? "" : '\n' + toQt(option.unmet.front()));
}

std::string frontierCsv(const std::vector<const Option*>& options) {
    CsvWriter csv({"option", "elapsed_seconds", "total_usd", "on_frontier", "meets_goal"});
    for (const Option* option : options) {
        csv.text(option->name)
            .number(option->figures.elapsed / units::second)
            .money(option->cost.totals->total);
        csv.flag(option->onFrontier).flag(option->meetsGoal()).endRow();
    }
    return csv.content();
}

} // namespace

FrontierChart::FrontierChart() : ChartView("frontierChart") {
    setPlotHeight(216);
}

void FrontierChart::present(const Advice& advice, const Option& selected) {
    const std::vector<const Option*> shown = optionsWithinReach(advice, selected);
    if (shown.empty()) {
        showNotice(tr("No option has all its prices."));
        return;
    }
    QPolygonF places;
    QList<QPointF> frontier;
    std::vector<Key> legend;
    for (const Option* option : shown) {
        places << logPlace(*option);
        if (option->onFrontier) {
            frontier << places.back();
        }
        const std::string& service = option->layout.storage.service;
        if (std::ranges::find(legend, service, &Key::service) == legend.end()) {
            legend.push_back({.text = serviceTitle(service), .service = service});
        }
    }
    const QRectF bounds = places.boundingRect();
    ChartScale times = paddedLogScale(bounds.left(), bounds.right(), hoursTick);
    const std::size_t leftOut = advice.options.size() - shown.size();
    times.title = leftOut == 0
                      ? tr("Time to finish")
                      : tr("Time to finish · without the %1 that cost over twice the best or have no price")
                            .arg(leftOut);
    restart(times, paddedLogScale(bounds.top(), bounds.bottom(), dollarsTick), {0, gridStep, 0, 0}, legend);
    std::ranges::sort(frontier, {}, &QPointF::x);
    plotLine(frontier, QPen(colours().neutralBar, 2));
    // The best is drawn last, on top.
    for (const Option* option : shown | std::views::reverse) {
        addMark(logPlace(*option), option->layout.storage.service,
                option->meetsGoal() ? MarkFill::Solid : MarkFill::Hollow);
    }
    for (const Option* option : shown) {
        addSpot({{logPlace(*option), QSizeF(0, 0)}, dotToolTip(*option), toQt(option->id)});
    }
    labelOptions(advice, shown, selected);
    setCsv(frontierCsv(shown));
}

void FrontierChart::labelOptions(const Advice& advice, const std::vector<const Option*>& shown,
                                 const Option& selected) {
    if (selected.cost.totals) {
        addRing(logPlace(selected));
    }
    QSet<const Option*> labelled;
    // Labels that find no room are left out, so the most wanted come first.
    std::vector<const Option*> wanted{&selected, advice.option(advice.recommended.value_or("")),
                                      advice.today()};
    std::ranges::copy_if(shown, std::back_inserter(wanted), &Option::onFrontier);
    std::ranges::copy(leadingOptions(advice, selected), std::back_inserter(wanted));
    for (const Option* option : wanted) {
        if (std::ranges::count(shown, option) > 0 && !labelled.contains(option)) {
            labelled << option;
            addLabel({logPlace(*option),
                      ' ' + optionTag(advice, *option) + ' ',
                      colourOf(option == &selected ? Tone::Accent : Tone::Plain),
                      {Qt::AlignRight | Qt::AlignBottom, Qt::AlignRight, Qt::AlignLeft | Qt::AlignBottom,
                       Qt::AlignLeft, Qt::AlignRight | Qt::AlignTop, Qt::AlignLeft | Qt::AlignTop}});
        }
    }
}

} // namespace stoker
