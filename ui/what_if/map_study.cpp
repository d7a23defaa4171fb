#include "ui/what_if/map_study.h"

#include "core/base/format.h"
#include "ui/charts/chart_card.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/what_if/axis_picker.h"
#include "ui/what_if/what_if_wording.h"
#include "ui/what_if/winner_map.h"

namespace stoker {
namespace {

constexpr std::size_t usualMapColumns = 13;
constexpr std::size_t usualMapRows = 9;
constexpr std::size_t mostMapSteps = 64;

} // namespace

MapStudy::MapStudy(Workbench& workbench)
    : Study(workbench, "map", tr("Who wins as two inputs change?")),
      across_(new AxisPicker("map.across", tr("Across"), "dataset.size", usualMapColumns, mostMapSteps)),
      up_(new AxisPicker("map.up", tr("Up"), "dataset.file_size", usualMapRows, mostMapSteps)),
      map_(new WinnerMap) {
    for (AxisPicker* axis : {across_, up_}) {
        addControl(axis);
        connect(axis, &AxisPicker::changed, this, &MapStudy::renew);
        connect(&workbench.document(), &Document::replaced, axis, &AxisPicker::clearRange);
    }
    column()->addWidget(new ChartCard(tr("Map of winners"), map_, workbench), 1);
    connect(map_, &ChartView::picked, this, &MapStudy::pick);
}

Result<Study::Work> MapStudy::plan(const Baseline& baseline) {
    const auto across = across_->axisFor(baseline);
    const auto up = up_->axisFor(baseline);
    if (!across || !up) {
        return failure(across ? up : across);
    }
    growing_ = GrowingSweep({*across, *up});
    return [this, axes = growing_.sweep.axes](const Baseline& start, const Effort& effort,
                                              const Errand::Line& line) {
        const auto swept = sweep(start, axes, effort, [&](std::size_t cell, const Result<Outcome>& outcome) {
            line.deliver([this, cell, outcome] {
                growing_.take(cell, outcome);
                drawSoon();
            });
        });
        if (swept) {
            line.deliver([this] { conclude(); });
        } else {
            line.deliver([this, error = swept.error()] { fail(error); });
        }
    };
}

void MapStudy::forget() {
    growing_ = {};
    picked_.reset();
}

void MapStudy::conclude() {
    using Share = std::pair<QString, double>;
    std::vector<Share> shares;
    for (const Result<Outcome>& cell : growing_.sweep.cells) {
        if (cell && cell->winner() != nullptr) {
            const auto found = std::ranges::find(shares, winnerTitle(cell), &Share::first);
            (found != shares.end() ? *found : shares.emplace_back(winnerTitle(cell), 0)).second += 1;
        }
    }
    if (shares.empty()) {
        setAnswer(tr("Nothing meets the goal anywhere on this map."),
                  tr("Point at a cell to see the nearest layout, or why the job is not valid there."));
        return;
    }
    std::ranges::stable_sort(shares, std::greater(), &Share::second);
    const auto percent = [this](const Share& share) {
        return toQt(formatPercent(share.second / static_cast<double>(growing_.known.size())));
    };
    QStringList rest;
    for (const Share& share : std::span(shares).subspan(1, std::min<std::size_t>(shares.size() - 1, 3))) {
        rest << tr("%1 on %2").arg(share.first, percent(share));
    }
    setAnswer(tr("%1 wins on %2 of this map.").arg(shares.front().first, percent(shares.front())),
              (rest.isEmpty() ? "" : tr("Next come %1.").arg(rest.join(", ")) + ' ') +
                  tr("Click a cell to try its values."));
}

void MapStudy::draw() {
    if (growing_.isStarted()) {
        map_->present(growing_, *baseline(), picked_);
    } else {
        map_->showNotice(notice());
    }
}

void MapStudy::pick(const QString& cell) {
    picked_ = cell.toULongLong();
    if (growing_.sweep.cells.at(*picked_)) {
        offer(growing_.phraseAt(*picked_), baseline()->with(growing_.sweep.variationsAt(*picked_)),
              *growing_.sweep.cells.at(*picked_));
    } else {
        withdrawOffer();
    }
    draw();
}

} // namespace stoker
