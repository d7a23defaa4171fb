#include "ui/what_if/elsewhere_study.h"

#include "core/base/format.h"
#include "ui/charts/chart_card.h"
#include "ui/results/wording.h"
#include "ui/text.h"
#include "ui/what_if/elsewhere_chart.h"
#include "ui/what_if/what_if_wording.h"
#include "ui/widgets/eliding_combo_box.h"
#include "ui/widgets/figure_table.h"

#include <limits>

namespace stoker {
namespace {

std::vector<FigureColumn> alternativeColumns(const QString& first) {
    std::vector<FigureColumn> columns = outcomeColumns();
    columns.insert(
        columns.begin(),
        {{"#", Qt::AlignHCenter}, {first}, {ElsewhereStudy::tr("Nodes"), Qt::AlignLeft, false, 1}});
    columns.push_back({ElsewhereStudy::tr("Against now"), Qt::AlignRight});
    return columns;
}

const Alternative& presentAmong(const std::vector<Alternative>& alternatives) {
    return *std::ranges::find(alternatives, true, &Alternative::present);
}

FigureRow alternativeRow(const Alternative& alternative, const Alternative& present, int index, int place) {
    const Result<Outcome>& outcome = alternative.outcome;
    std::vector<FigureCell> cells = outcomeCells(outcome);
    cells.front().detail = toQt(alternative.caveat);
    cells.insert(cells.begin(),
                 {{.text = QString::number(place), .sortValue = place, .tone = Tone::Muted},
                  {.text = toQt(alternative.name), .strong = alternative.present},
                  {.text = outcome ? toQt(formatWhole(outcome->nodes) + " × " + outcome->instance) : "",
                   .tone = Tone::Muted}});
    if (alternative.present) {
        cells.push_back({.text = ElsewhereStudy::tr("now"), .sortValue = 0.0, .tone = Tone::Accent});
    } else if (totalOf(alternative) && totalOf(present)) {
        const Money difference = *totalOf(alternative) - *totalOf(present);
        cells.push_back({.text = signedMoney(difference),
                         .sortValue = difference.dollars(),
                         .tone = differenceTone(difference),
                         .toolTip = signedShare(difference.dollars(), totalOf(present)->dollars())});
    } else {
        cells.push_back({.sortValue = std::numeric_limits<double>::max()});
    }
    return {QString::number(index), std::move(cells)};
}

QString verdictOn(const Alternative& best, const Alternative& present, bool byTime) {
    const QString name = toQt(best.name);
    if (leaderOf(best) == nullptr || !leaderOf(best)->eligible) {
        return ElsewhereStudy::tr("None of them meets the goal.");
    }
    if (best.present) {
        return (byTime ? ElsewhereStudy::tr("%1 is the fastest already.")
                       : ElsewhereStudy::tr("%1 is the cheapest already."))
            .arg(name);
    }
    const Contender* now = leaderOf(present);
    if (now == nullptr || !now->eligible) {
        return ElsewhereStudy::tr("%1 would meet the goal, for %2.").arg(name, totalText(*leaderOf(best)));
    }
    if (byTime) {
        return ElsewhereStudy::tr("%1 would finish %2 sooner.")
            .arg(name, toQt(formatDuration(now->elapsed - leaderOf(best)->elapsed)));
    }
    const QString saving = toQt(formatMoney(*now->total - *totalOf(best)));
    if (leaderOf(best)->elapsed > 1.05 * now->elapsed) {
        return ElsewhereStudy::tr("%1 would cost %2 less, but take %3 instead of %4.")
            .arg(name, saving, toQt(formatDuration(leaderOf(best)->elapsed)),
                 toQt(formatDuration(now->elapsed)));
    }
    return ElsewhereStudy::tr("%1 would cost %2 less.").arg(name, saving);
}

} // namespace

ElsewhereStudy::ElsewhereStudy(Workbench& workbench, Subject subject)
    : Study(workbench, subject == Subject::Gpus ? "gpus" : "regions",
            subject == Subject::Gpus ? tr("What would the job cost on other GPUs?")
                                     : tr("What would the job cost in other regions?")),
      subject_(subject), chart_(new ElsewhereChart(objectName() + "Chart")),
      table_(new FigureTable(objectName() + "Table",
                             alternativeColumns(subject == Subject::Gpus ? tr("GPU") : tr("Region")))),
      tableCard_(makeTableCard(subject == Subject::Gpus ? tr("Every GPU type") : tr("Every region"), table_)),
      unpriced_(makeParagraph({}, TextStyle::Small, Tone::Muted)) {
    unpriced_->setObjectName(objectName() + ".unpriced");
    unpriced_->setContentsMargins(gridStep, gridStep, gridStep, gridStep);
    tableCard_->body()->addWidget(unpriced_);
    if (subject == Subject::Regions) {
        addDataChoice();
    }
    table_->makeInteractive();
    column()->addWidget(
        new ChartCard(subject == Subject::Gpus ? tr("Total cost by GPU type") : tr("Total cost by region"),
                      chart_, workbench));
    column()->addWidget(tableCard_);
    connect(chart_, &ChartView::picked, this, &ElsewhereStudy::offerAlternative);
    connect(table_, &FigureTable::rowPicked, this, &ElsewhereStudy::offerAlternative);
}

void ElsewhereStudy::addDataChoice() {
    dataRegion_ = new ElidingComboBox;
    dataRegion_->setObjectName("regions.data");
    dataRegion_->setAccessibleName(tr("Where the data is"));
    dataRegion_->setFixedWidth(44 * gridStep);
    dataRegion_->addItem(tr("The data stays where it is, and transfer is billed"), "stays");
    dataRegion_->addItem(tr("The data is in each region already"), "follows");
    addControl(dataRegion_);
    connect(dataRegion_, &QComboBox::currentIndexChanged, this, &ElsewhereStudy::renew);
}

Result<Study::Work> ElsewhereStudy::plan(const Baseline& /*baseline*/) {
    const bool follows = dataRegion_ != nullptr && dataRegion_->currentData() == "follows";
    return [this, gpus = subject_ == Subject::Gpus, follows](const Baseline& start, const Effort& effort,
                                                             const Errand::Line& line) {
        const DataRegion place = follows ? DataRegion::Follows : DataRegion::Stays;
        line.deliver(
            [this, alternatives = gpus ? onOtherGpus(start, effort) : inOtherRegions(start, place, effort)] {
                conclude(alternatives);
            });
    };
}

void ElsewhereStudy::conclude(const std::vector<Alternative>& alternatives) {
    alternatives_ = alternatives;
    const QString basis =
        subject_ == Subject::Gpus
            ? tr("As many GPUs and epochs, each with its best layout. Speeds are the catalogue’s estimates.")
            : tr("Each region with its own prices and best layout. Whether it has the capacity is not "
                 "known.");
    setAnswer(
        verdictOn(alternatives_.front(), presentAmong(alternatives_), baseline()->job().goal.minimizeTime),
        basis + ' ' + tr("Select one to use it."));
}

void ElsewhereStudy::draw() {
    std::vector<FigureRow> rows;
    QStringList unpriced;
    int index = 0;
    for (const Alternative& each : alternatives_) {
        // Without prices no layout is the best, so the leader's figures would only mislead.
        if (leaderOf(each) != nullptr && !totalOf(each) && !each.present) {
            unpriced << toQt(each.name);
        } else {
            rows.push_back(
                alternativeRow(each, presentAmong(alternatives_), index, static_cast<int>(rows.size()) + 1));
        }
        ++index;
    }
    unpriced_->setTextOrHide(
        unpriced.isEmpty()
            ? QString()
            : tr("Not ranked, since a price is missing: %1. Prices can be imported or entered.")
                  .arg(unpriced.join(", ")));
    table_->setRows(std::move(rows));
    tableCard_->setVisible(!alternatives_.empty());
    if (alternatives_.empty()) {
        chart_->showNotice(notice());
    } else {
        chart_->present(alternatives_);
    }
}

void ElsewhereStudy::offerAlternative(const QString& index) {
    const Alternative& alternative = alternatives_.at(index.toULongLong());
    table_->markRow(index);
    if (alternative.outcome) {
        offer(toQt(alternative.name), alternative.scenario, *alternative.outcome);
    } else {
        withdrawOffer();
    }
}

} // namespace stoker
