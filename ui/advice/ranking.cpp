#include "ui/advice/ranking.h"

#include "core/base/format.h"
#include "ui/results/wording.h"
#include "ui/state/edits.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/figure_table.h"

#include <QToolButton>

#include <limits>

namespace stoker {
namespace {

constexpr std::size_t leadingCount = 6;
constexpr int againstTodayColumn = 5;
constexpr double sortsLast = std::numeric_limits<double>::max();

std::vector<FigureColumn> rankingColumns() {
    return {{"#", Qt::AlignHCenter},
            {Ranking::tr("Layout"), Qt::AlignLeft, true},
            {Ranking::tr("GPUs busy"), Qt::AlignRight},
            {Ranking::tr("Time"), Qt::AlignRight},
            {Ranking::tr("Total cost"), Qt::AlignRight},
            {Ranking::tr("Against today"), Qt::AlignRight},
            {Ranking::tr("Limited by")}};
}

FigureCell rankCell(const Advice& advice, const Option& option) {
    const int rank = rankOf(advice, option);
    if (advice.recommended == option.id) {
        return {.text = "★", .sortValue = rank, .tone = Tone::Accent, .toolTip = Ranking::tr("Recommended")};
    }
    if (option.layout.current) {
        return {
            .text = "●", .sortValue = rank, .tone = Tone::Accent, .toolTip = Ranking::tr("Today’s layout")};
    }
    return {.text = QString::number(rank), .sortValue = rank, .tone = Tone::Muted};
}

/// Why it lost and each part of the goal that it misses, each said once.
QString reasonsAgainst(const Option& option) {
    QString reasons = toQt(option.whyNot);
    for (const std::string& unmet : option.unmet) {
        if (!reasons.contains(toQt(unmet))) {
            reasons += ' ' + toQt(unmet);
        }
    }
    return reasons.trimmed();
}

FigureCell layoutCell(const Option& option) {
    FigureCell cell{.text = optionTitle(option),
                    .swatch = serviceColour(option.layout.storage.service),
                    .toolTip = (optionTitle(option) + '\n' + reasonsAgainst(option)).trimmed()};
    if (!option.meetsGoal()) {
        cell.tone = Tone::Muted;
        cell.pill = Ranking::tr("Misses the goal");
        cell.pillTone = Tone::Bad;
    } else if (option.usersOwn && !option.layout.current) {
        cell.pill = Ranking::tr("Yours");
    }
    return cell;
}

FigureCell totalCell(const Option& option) {
    if (!option.cost.totals) {
        return {.text = totalText(option),
                .sortValue = sortsLast,
                .tone = Tone::Warning,
                .toolTip = Ranking::tr("A price is unknown. The Cost tab shows which.")};
    }
    const Money total = option.cost.totals->total;
    return {.text = totalText(option), .sortValue = total.dollars(), .toolTip = toQt(formatCents(total))};
}

FigureCell againstTodayCell(const Advice& advice, const Option& option) {
    const auto difference = differenceFromToday(advice, option);
    if (!difference) {
        return {.sortValue = option.cost.totals ? 0.0 : sortsLast};
    }
    return {.text = signedMoney(*difference),
            .sortValue = difference->dollars(),
            .tone = differenceTone(*difference)};
}

FigureRow rankingRow(const Advice& advice, const Option& option) {
    const RunFigures& figures = option.figures;
    return {toQt(option.id),
            {rankCell(advice, option),
             layoutCell(option),
             {.text = toQt(formatPercent(figures.gpuUtilization)),
              .sortValue = figures.gpuUtilization,
              .bar = FigureCell::Bar{.to = figures.gpuUtilization}},
             {.text = toQt(formatDuration(figures.elapsed)),
              .sortValue = figures.elapsed / units::second,
              .toolTip =
                  Ranking::tr("One run, with the GPUs rented for %1").arg(toQt(formatDuration(figures.run)))},
             totalCell(option),
             againstTodayCell(advice, option),
             {.pill = toQt(labelOf(figures.bottleneck)),
              .pillTone = busyTone(figures.gpuUtilization, figures.bottleneck)}}};
}

} // namespace

std::vector<const Option*> leadingOptions(const Advice& advice, const Option& selected) {
    const auto systemOf = [](const Option& option) {
        return option.shortName.substr(0, option.shortName.find(" + "));
    };
    std::vector<const Option*> leading;
    for (const Option& option : advice.options) {
        // Past the runner-up, a further system says more than another layout on one already shown.
        const auto onSameService = [&](const Option* shown) { return systemOf(*shown) == systemOf(option); };
        const bool adds = leading.size() < 2 || advice.options.size() <= leadingCount ||
                          std::ranges::none_of(leading, onSameService);
        if ((adds && leading.size() < leadingCount) || option.usersOwn || &option == &selected) {
            leading.push_back(&option);
        }
    }
    return leading;
}

Ranking::Ranking(Workbench& workbench)
    : workbench_(&workbench), table_(new FigureTable("ranking", rankingColumns())),
      verdict_(makeParagraph({}, TextStyle::Small, Tone::Muted)),
      useAsToday_(makeLink(tr("Use as today’s layout"), "useAsToday")), showAll_(makeLink({}, "showAll")) {
    table_->setAccessibleName(tr("Ranking"));
    table_->makeInteractive();
    verdict_->setObjectName("whyNot");
    showAll_->setCheckable(true);

    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(gridStep, 0, gridStep, 0);
    footer->setSpacing(cardPadding);
    footer->addWidget(verdict_, 1);
    footer->addWidget(useAsToday_);
    footer->addWidget(showAll_);
    body()->setContentsMargins(gridStep, gridStep / 2, gridStep, 6);
    body()->setSpacing(gridStep / 2);
    body()->addWidget(table_);
    body()->addLayout(footer);

    // Queued, because selecting refills the table whose click is still being handled.
    connect(table_, &FigureTable::rowPicked, &workbench, &Workbench::selectOption, Qt::QueuedConnection);
    connect(&workbench, &Workbench::statusChanged, this, &Ranking::enableUseAsToday);
    connect(useAsToday_, &QToolButton::clicked, this, &Ranking::useSelectedAsToday);
    connect(showAll_, &QToolButton::toggled, this,
            [this] { present(*workbench_->advice(), *workbench_->selectedOption()); });
}

void Ranking::present(const Advice& advice, const Option& selected) {
    const auto leading = leadingOptions(advice, selected);
    std::vector<FigureRow> rows;
    for (const Option& option : advice.options) {
        if (showAll_->isChecked() || std::ranges::count(leading, &option) > 0) {
            rows.push_back(rankingRow(advice, option));
        }
    }
    table_->setColumnHidden(againstTodayColumn, advice.today() == nullptr);
    table_->setRows(std::move(rows));
    table_->markRow(toQt(selected.id));

    showAll_->setVisible(leading.size() < advice.options.size());
    showAll_->setText(showAll_->isChecked() ? tr("Show fewer")
                                            : tr("Show all %1").arg(advice.options.size()));
    const QString reasons = reasonsAgainst(selected);
    verdict_->setText(reasons.isEmpty() ? tr("Select another layout to see why it lost.") : reasons);
    verdict_->setTone(reasons.isEmpty() ? Tone::Muted : Tone::Plain);
    enableUseAsToday();
}

void Ranking::enableUseAsToday() {
    const Option* selected = workbench_->selectedOption();
    useAsToday_->setEnabled(workbench_->isCurrent() && selected != nullptr && !selected->layout.current);
}

void Ranking::useSelectedAsToday() {
    const Option& selected = *workbench_->selectedOption();
    const std::vector<Layout>& own = workbench_->advice()->job.layouts;
    const auto found = std::ranges::find(own, selected.id, &Layout::id);
    const auto index = found != own.end() ? std::optional<std::size_t>(found - own.begin()) : std::nullopt;
    Document& document = workbench_->document();
    document.edit(withTodaysLayout(document.scenario(), selected.layout, index), tr("set today’s layout"));
}

} // namespace stoker
