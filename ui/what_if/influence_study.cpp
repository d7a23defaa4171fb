#include "ui/what_if/influence_study.h"

#include "core/base/format.h"
#include "ui/charts/chart_card.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/what_if/tornado_chart.h"
#include "ui/widgets/figure_table.h"

namespace stoker {
namespace {

FigureCell influenceEndCell(const Influence::End& end, bool byTime) {
    FigureCell cell{
        .text =
            InfluenceStudy::tr("%1 at %2").arg(TornadoChart::figureText(end.leader, byTime), toQt(end.value)),
        .detailTone = Tone::Warning,
        .toolTip = toQt(end.leader.name)};
    if (end.changesWinner) {
        cell.detail = end.leader.eligible ? InfluenceStudy::tr("%1 wins").arg(toQt(end.leader.approach))
                                          : InfluenceStudy::tr("Nothing meets the goal");
    }
    return cell;
}

FigureRow influenceRow(const Influence& influence, bool byTime) {
    return {toQt(influence.key),
            {{.text = TornadoChart::influenceTitle(influence),
              .detail = TornadoChart::kindTitle(influence.kind),
              .toolTip = toQt(influence.label + '\n' + influence.key)},
             {.text = toQt(influence.value), .tone = Tone::Muted},
             influenceEndCell(influence.low, byTime),
             influenceEndCell(influence.high, byTime),
             {.text = toQt(formatPercent(influence.swing)), .sortValue = influence.swing}}};
}

} // namespace

InfluenceStudy::InfluenceStudy(Workbench& workbench)
    : Study(workbench, "influences", tr("Which assumption moves the result most?")), chart_(new TornadoChart),
      table_(new FigureTable("influenceTable", {{tr("Figure"), Qt::AlignLeft, true},
                                                {tr("Now"), Qt::AlignRight, false, 1},
                                                {tr("Low end"), Qt::AlignRight, true},
                                                {tr("High end"), Qt::AlignRight, true},
                                                {tr("Swing"), Qt::AlignRight}})),
      tableCard_(makeTableCard(tr("Every figure that moves it"), table_)) {
    column()->addWidget(new ChartCard(tr("What moves the result"), chart_, workbench));
    column()->addWidget(tableCard_);
}

Result<Study::Work> InfluenceStudy::plan(const Baseline& /*baseline*/) {
    return [this](const Baseline& start, const Effort& effort, const Errand::Line& line) {
        line.deliver([this, influences = influencesOn(start, effort)] { conclude(influences); });
    };
}

bool InfluenceStudy::isByTime() const {
    return baseline()->job().goal.minimizeTime || !influences_->present.total;
}

void InfluenceStudy::conclude(const Result<Influences>& influences) {
    if (!influences) {
        fail(influences.error());
        return;
    }
    influences_ = *influences;
    const std::vector<Influence>& list = influences->list;
    // What the user entered is known; the question is about the rest.
    const auto assumed = std::ranges::find_if(
        list, [](const Influence& each) { return each.kind != Influence::Kind::Entered; });
    const auto upsets = std::ranges::count_if(
        list, [](const Influence& each) { return each.low.changesWinner || each.high.changesWinner; });
    const QString subline =
        tr("Each figure is moved alone, over its known range or else from half to double.") + ' ' +
        (upsets == 0 ? tr("None changes the winner.")
                     : tr("%1 can change the winner; the table says to what.")
                           .arg(counted(static_cast<double>(upsets), tr("figure"), tr("figures"))));
    if (assumed == list.end()) {
        setAnswer(tr("No assumption moves the result."), subline);
        return;
    }
    setAnswer((isByTime() ? tr("Of all that is assumed, “%1” moves the time most: by %2.")
                          : tr("Of all that is assumed, “%1” moves the total most: by %2."))
                  .arg(TornadoChart::influenceTitle(*assumed), toQt(formatPercent(assumed->swing))),
              subline);
}

void InfluenceStudy::draw() {
    std::vector<FigureRow> rows;
    if (influences_) {
        chart_->present(*influences_, isByTime());
        for (const Influence& influence : influences_->list) {
            rows.push_back(influenceRow(influence, isByTime()));
        }
    } else {
        chart_->showNotice(notice());
    }
    tableCard_->setVisible(!rows.empty());
    table_->setRows(std::move(rows));
}

} // namespace stoker
