#include "ui/what_if/sweep_study.h"

#include "ui/charts/chart_card.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/what_if/axis_picker.h"
#include "ui/what_if/sweep_chart.h"
#include "ui/what_if/what_if_wording.h"
#include "ui/widgets/eliding_combo_box.h"
#include "ui/widgets/figure_table.h"

namespace stoker {
namespace {

constexpr std::size_t usualSweepSteps = 13;

std::vector<FigureColumn> sweepColumns() {
    std::vector<FigureColumn> columns = outcomeColumns();
    columns.insert(columns.begin(), {SweepStudy::tr("Value"), Qt::AlignRight});
    return columns;
}

std::vector<FigureRow> sweepRows(const GrowingSweep& growing) {
    std::vector<FigureRow> rows;
    for (std::size_t step = 0; step < growing.known.size(); ++step) {
        if (growing.known[step]) {
            const Axis& axis = growing.sweep.axes.front();
            std::vector<FigureCell> cells = outcomeCells(growing.sweep.cells[step]);
            cells.insert(cells.begin(), {.text = toQt(formatInput(*axis.input, axis.values[step])),
                                         .sortValue = magnitudeOf(axis.values[step])});
            rows.push_back({QString::number(step), std::move(cells)});
        }
    }
    return rows;
}

} // namespace

SweepStudy::SweepStudy(Workbench& workbench)
    : Study(workbench, "sweep", tr("Who wins as one input changes?")),
      axis_(new AxisPicker("sweep", tr("Vary"), "dataset.size", usualSweepSteps, mostAxisSteps)),
      measure_(new ElidingComboBox), chart_(new SweepChart),
      table_(new FigureTable("sweepTable", sweepColumns())),
      tableCard_(makeTableCard(tr("Every step"), table_)) {
    using enum SweepChart::Measure;
    for (const SweepChart::Measure measure : {AgainstWinner, StorageCost, Total, Time, GpuUtilization}) {
        measure_->addItem(SweepChart::titleOf(measure), measure_->count());
    }
    measure_->setObjectName("sweep.measure");
    measure_->setAccessibleName(tr("Figure to plot"));
    measure_->setProperty("compact", true);
    measure_->setFont(fontOf(TextStyle::Small));
    measure_->setFixedWidth(27 * gridStep);
    table_->makeInteractive();
    auto* card = new ChartCard(tr("The best on each service"), chart_, workbench);
    card->addToHeading(measure_);
    addControl(axis_);
    column()->addWidget(card);
    column()->addWidget(tableCard_);

    connect(axis_, &AxisPicker::changed, this, &SweepStudy::renew);
    connect(&workbench.document(), &Document::replaced, axis_, &AxisPicker::clearRange);
    connect(measure_, &QComboBox::currentIndexChanged, this, &SweepStudy::draw);
    connect(chart_, &ChartView::picked, this, &SweepStudy::offerStep);
    connect(table_, &FigureTable::rowPicked, this, &SweepStudy::offerStep);
}

Result<Study::Work> SweepStudy::plan(const Baseline& baseline) {
    return axis_->axisFor(baseline).map([this](const Axis& axis) -> Work {
        growing_ = GrowingSweep({axis});
        return [this, axis](const Baseline& start, const Effort& effort, const Errand::Line& line) {
            const auto swept =
                sweep(start, {axis}, effort, [&](std::size_t step, const Result<Outcome>& outcome) {
                    line.deliver([this, step, outcome] {
                        growing_.take(step, outcome);
                        drawSoon();
                    });
                });
            if (!swept) {
                line.deliver([this, error = swept.error()] { fail(error); });
            } else if (!line.isCancelled()) {
                line.deliver([this] { setAnswer(tr("Narrowing down the break-evens…"), {}); });
                line.deliver([this, reigns = reignsOf(start, *swept, effort)] { conclude(reigns); });
            }
        };
    });
}

void SweepStudy::forget() {
    growing_ = {};
    reigns_.clear();
}

/// The stretch that holds the present value leads.
void SweepStudy::conclude(const std::vector<Reign>& reigns) {
    reigns_ = reigns;
    const double now = magnitudeOf(baseline()->current(*growing_.sweep.axes.front().input).value_or(0.0));
    std::vector<Reign> others = reigns;
    const auto present = std::ranges::find_if(
        others, [&](const Reign& reign) { return !reign.to || now < magnitudeOf(*reign.to); });
    const QString headline = toQt(present->sentence);
    others.erase(present);
    setAnswer(headline, others.empty() ? tr("There is no break-even in this range.") : sentencesOf(others));
}

void SweepStudy::draw() {
    table_->setRows(sweepRows(growing_));
    tableCard_->setVisible(growing_.isStarted());
    if (!growing_.isStarted()) {
        chart_->showNotice(notice());
        return;
    }
    chart_->present(growing_, reigns_, baseline()->current(*growing_.sweep.axes.front().input),
                    static_cast<SweepChart::Measure>(measure_->currentIndex()));
}

void SweepStudy::offerStep(const QString& step) {
    const std::size_t cell = step.toULongLong();
    table_->markRow(step);
    if (growing_.sweep.cells.at(cell)) {
        offer(growing_.phraseAt(cell), baseline()->with(growing_.sweep.variationsAt(cell)),
              *growing_.sweep.cells.at(cell));
    } else {
        withdrawOffer();
    }
}

} // namespace stoker
