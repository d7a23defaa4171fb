#include "ui/charts/cost_chart.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <QBarSet>
#include <QHorizontalStackedBarSeries>

#include <cmath>

namespace stoker {
namespace {

constexpr std::array stackedKinds{CostKind::GpuWorking, CostKind::GpuWaiting, CostKind::Storage,
                                  CostKind::Access};

class CostLegend : public QWidget {
public:
    CostLegend() {
        setFont(fontOf(TextStyle::Small));
        int total = -gridStep;
        for (const CostKind kind : stackedKinds) {
            total += entryWidth(kind);
        }
        setFixedSize(total, fontMetrics().height());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        int left = 0;
        for (const CostKind kind : stackedKinds) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(costKindColour(kind));
            painter.drawRoundedRect(QRect(left, height() / 2 - 4, 9, 9), 2, 2);
            painter.setPen(colours().muted);
            painter.drawText(rect().adjusted(left + textIndent, 0, 0, 0), Qt::AlignVCenter,
                             costKindTitle(kind));
            left += entryWidth(kind);
        }
    }

private:
    static constexpr int textIndent = 13;
    [[nodiscard]] int entryWidth(CostKind kind) const {
        return textIndent + fontMetrics().horizontalAdvance(costKindTitle(kind)) + gridStep + 1;
    }
};

double stackLength(const Option* option) {
    return option->cost.totals.value_or(CostTotals{}).total.dollars();
}

/// A bar that would dwarf the others runs off the end.
double costAxisEnd(const std::vector<const Option*>& options) {
    if (options.empty()) {
        return 1;
    }
    const auto [cheapest, dearest] = std::ranges::minmax(options, {}, stackLength);
    return std::max(0.01, std::min(stackLength(dearest), chartReach * stackLength(cheapest)));
}

QString stackLabel(const Option& option, double axisEnd) {
    return (stackLength(&option) > axisEnd ? "… " : "") + totalText(option);
}

QString stackToolTip(const Option& option) {
    QStringList lines{optionTitle(option)};
    for (const CostKind kind : stackedKinds) {
        lines << costKindTitle(kind) + ": " + toQt(formatMoney(option.cost.overAllRuns(kind)));
    }
    return (lines << QObject::tr("Total: %1").arg(totalText(option))).join('\n');
}

QAbstractSeries* makeStacks(const std::vector<const Option*>& options) {
    auto* series = new QHorizontalStackedBarSeries;
    series->setBarWidth(0.66);
    for (const CostKind kind : stackedKinds) {
        auto* set = new QBarSet(costKindTitle(kind));
        set->setBrush(costKindColour(kind));
        set->setPen(QPen(Qt::transparent, 0));
        for (const Option* option : options) {
            set->append(option->cost.overAllRuns(kind).dollars());
        }
        series->append(set);
    }
    return series;
}

} // namespace

QWidget* CostChart::makeLegend() {
    return new CostLegend;
}

void CostChart::present(const Advice& advice, std::vector<const Option*> options, const Option& selected) {
    std::erase_if(options, [](const Option* option) { return !option->cost.totals; });
    std::ranges::reverse(options); // Qt stacks bars from the bottom up.
    toolTips_.clear();

    const QFontMetrics metrics(fontOf(TextStyle::Small));
    QMargins margins;
    const double longest = costAxisEnd(options);
    for (const Option* option : options) {
        margins.setLeft(
            std::max(margins.left(), metrics.horizontalAdvance(optionTag(advice, *option)) + cardGap));
        margins.setRight(
            std::max(margins.right(), metrics.horizontalAdvance(stackLabel(*option, longest)) + cardGap));
    }
    // Few bars keep the thickness of many, and start at the top.
    const auto bars = static_cast<double>(options.size());
    setMinimumHeight(std::max(152, 20 * static_cast<int>(options.size())));
    restart({.high = longest}, {.low = std::min(0.0, bars - 5) - 0.5, .high = bars - 0.5}, margins);
    if (options.empty()) {
        setNotice(tr("None of these options has all its prices."));
        return;
    }
    plot(makeStacks(options));
    for (const Option* option : options) {
        const auto level = static_cast<double>(toolTips_.size());
        const QColor colour = colourOf(option == &selected ? Tone::Accent : Tone::Muted);
        addLabel({{0, level}, optionTag(advice, *option), colour, {Qt::AlignLeft}});
        addLabel({{std::min(stackLength(option), longest), level},
                  stackLabel(*option, longest),
                  colour,
                  {Qt::AlignRight}});
        toolTips_ << stackToolTip(*option);
    }
}

QString CostChart::toolTipAt(QPointF position) const {
    return toolTips_.value(std::lround(valueAt(position).y()));
}

} // namespace stoker
