#include "ui/what_if/break_even_study.h"

#include "ui/charts/chart_card.h"
#include "ui/text.h"
#include "ui/what_if/break_even_chart.h"
#include "ui/what_if/what_if_wording.h"
#include "ui/widgets/figure_table.h"

#include <cmath>

namespace stoker {
namespace {

/// The stretch next to a present one that takes the least change, by ratio, to reach. Null if there is none.
const Reign* nearestOtherReign(std::span<const BreakEvens> all, const Baseline& baseline) {
    const Reign* nearest = nullptr;
    double least = 0;
    for (const BreakEvens& each : all) {
        const double now = magnitudeOf(baseline.current(*each.input).value_or(1.0));
        for (const Reign& reign : each.reigns) {
            const bool above = reign.from && magnitudeOf(*reign.from) > now;
            const bool below = reign.to && magnitudeOf(*reign.to) <= now;
            if (!above && !below) {
                continue;
            }
            const double distance = std::abs(std::log(magnitudeOf(above ? *reign.from : *reign.to) / now));
            if (nearest == nullptr || distance < least) {
                nearest = &reign;
                least = distance;
            }
        }
    }
    return nearest;
}

} // namespace

BreakEvenStudy::BreakEvenStudy(Workbench& workbench)
    : Study(workbench, "breakEvens", tr("How far can the job change before another layout wins?")),
      chart_(new BreakEvenChart),
      table_(new FigureTable("breakEvenTable", {{tr("Input")}, {tr("Who wins"), Qt::AlignLeft, true}})),
      tableCard_(makeTableCard(tr("In words"), table_)) {
    column()->addWidget(new ChartCard(tr("Break-evens"), chart_, workbench));
    column()->addWidget(tableCard_);
}

Result<Study::Work> BreakEvenStudy::plan(const Baseline& /*baseline*/) {
    return [this](const Baseline& start, const Effort& effort, const Errand::Line& line) {
        line.deliver([this, all = usualBreakEvens(start, effort)] { conclude(all); });
    };
}

void BreakEvenStudy::conclude(const std::vector<BreakEvens>& all) {
    all_ = all;
    if (const Reign* nearest = nearestOtherReign(all_, *baseline())) {
        setAnswer(
            toQt(nearest->sentence),
            tr("That is the nearest break-even. Each input is moved alone, with the rest as they are."));
    } else {
        setAnswer(tr("No single input changes the answer."), tr("Each is moved alone over the range below."));
    }
}

void BreakEvenStudy::draw() {
    std::vector<FigureRow> rows;
    for (const BreakEvens& each : all_) {
        const double now = magnitudeOf(baseline()->current(*each.input).value_or(1.0));
        for (const Reign& reign : each.reigns) {
            const bool holdsNow = (!reign.from || magnitudeOf(*reign.from) <= now) &&
                                  (!reign.to || now < magnitudeOf(*reign.to));
            rows.push_back({toQt(each.input->key),
                            {{.text = reign.from ? "" : variableTitle(*each.input), .strong = true},
                             {.text = toQt(reign.sentence),
                              .pill = holdsNow ? tr("now") : "",
                              .pillTone = Tone::Accent,
                              .service = reign.service}}});
        }
    }
    table_->setRows(std::move(rows));
    tableCard_->setVisible(!all_.empty());
    if (all_.empty()) {
        chart_->showNotice(notice());
    } else {
        chart_->present(all_, *baseline());
    }
}

} // namespace stoker
