#include "ui/cost/period_table.h"

#include "core/base/format.h"
#include "core/report/periods.h"
#include "ui/results/wording.h"
#include "ui/text.h"

namespace stoker {
namespace {

struct CostPeriod {
    QString title;
    Money PeriodCosts::* amount;
    QString figure;
    QString note;
};

std::vector<CostPeriod> costPeriods() {
    return {{QObject::tr("Each run"), &PeriodCosts::run, "run_usd", QObject::tr("What one more run adds.")},
            {QObject::tr("Standing, each month"), &PeriodCosts::standing, "month_usd",
             QObject::tr("Paid even if nothing runs.")},
            {QObject::tr("Once"), &PeriodCosts::once, "once_usd", QObject::tr("Before the first run.")},
            {QObject::tr("A month with its runs"), &PeriodCosts::month, "total_usd",
             QObject::tr("The standing cost and one month’s runs.")},
            {QObject::tr("A year"), &PeriodCosts::year, "total_usd",
             QObject::tr("Twelve such months, without what is paid once.")},
            {QObject::tr("Total"), &PeriodCosts::total, "total_usd",
             QObject::tr("For the runs and months that are set under Usage.")}};
}

} // namespace

std::vector<FigureColumn> costPeriodColumns() {
    return {{QObject::tr("Period"), Qt::AlignLeft, true},
            {QObject::tr("This layout"), Qt::AlignRight},
            {QObject::tr("Against today"), Qt::AlignRight, false, 2},
            {QObject::tr("Change"), Qt::AlignRight, false, 1}};
}

std::vector<FigureRow> costPeriodRows(const Advice& advice, const Option& option) {
    const auto costs = periodCosts(option.cost);
    const auto differences = periodCostsAgainstToday(advice, option);
    std::vector<FigureRow> rows;
    for (const CostPeriod& period : costPeriods()) {
        const bool strong = period.amount == &PeriodCosts::total;
        std::vector<FigureCell> cells{
            {.text = period.title, .strong = strong, .toolTip = period.note},
            {.text = costs ? toQt(formatCents((*costs).*period.amount)) : QObject::tr("unknown"),
             .tone = costs ? Tone::Plain : Tone::Warning,
             .strong = strong,
             .explains = {toQt(option.id), period.figure}}};
        if (differences) {
            const Money difference = (*differences).*period.amount;
            const Money today = (*periodCosts(advice.today()->cost)).*period.amount;
            cells.push_back({.text = toQt((difference > Money{} ? "+" : "") + formatCents(difference)),
                             .tone = differenceTone(difference),
                             .strong = strong,
                             .toolTip = QObject::tr("Today: %1").arg(toQt(formatCents(today)))});
            cells.push_back(
                {.text = signedShare(difference.dollars(), today.dollars()), .tone = Tone::Muted});
        }
        rows.push_back({.cells = std::move(cells)});
    }
    return rows;
}

} // namespace stoker
