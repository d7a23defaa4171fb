#include "ui/what_if/what_if_wording.h"

#include "core/advice/caching.h"
#include "core/base/format.h"
#include "ui/inputs/input_wording.h"
#include "ui/results/wording.h"
#include "ui/text.h"

#include <limits>

namespace stoker {
namespace {

QString whyNoLeader(const Result<Outcome>& outcome) {
    return outcome ? QObject::tr("No layout can be built.") : withInputLabels(outcome.error().message);
}

} // namespace

QString variableTitle(const Input& input) {
    return input.key == "dataset.size" ? QObject::tr("Dataset size") : inputLabel(input);
}

QString magnitudeText(const Input& input, double magnitude) {
    return toQt(formatInput(input, valueOfMagnitude(input, magnitude)));
}

QString winnerTitle(const Result<Outcome>& outcome) {
    if (!outcome) {
        return QObject::tr("Not a valid job");
    }
    const Contender* winner = outcome->winner();
    return winner != nullptr ? toQt(winner->approach) : QObject::tr("Nothing meets the goal");
}

QString totalText(const Contender& contender) {
    return contender.total ? toQt(formatMoney(*contender.total)) : QObject::tr("Unpriced");
}

QString outcomeToolTip(const Result<Outcome>& outcome) {
    const Contender* leader = outcome ? outcome->leader() : nullptr;
    if (leader == nullptr) {
        return whyNoLeader(outcome);
    }
    const QString name = toQt(leader->name);
    return (leader->eligible ? name : QObject::tr("Nothing meets the goal. The nearest is %1").arg(name)) +
           '\n' +
           QObject::tr("%1 in all, %2 to finish, GPUs %3 busy")
               .arg(totalText(*leader), toQt(formatDuration(leader->elapsed)),
                    toQt(formatPercent(leader->gpuUtilization)));
}

QString sentencesOf(std::span<const Reign> reigns) {
    QStringList sentences;
    for (const Reign& reign : reigns) {
        sentences << toQt(reign.sentence);
    }
    return sentences.join(' ');
}

std::vector<FigureColumn> outcomeColumns() {
    return {{QObject::tr("Best layout"), Qt::AlignLeft, true},
            {QObject::tr("GPUs busy"), Qt::AlignRight, false, 2},
            {QObject::tr("Time"), Qt::AlignRight},
            {QObject::tr("Total cost"), Qt::AlignRight}};
}

std::vector<FigureCell> outcomeCells(const Result<Outcome>& outcome) {
    constexpr double last = std::numeric_limits<double>::max();
    const Contender* leader = outcome ? outcome->leader() : nullptr;
    if (leader == nullptr) {
        return {{.text = whyNoLeader(outcome), .tone = Tone::Muted},
                {.sortValue = 0.0},
                {.sortValue = last},
                {.sortValue = last}};
    }
    return {{.text = toQt(leader->name),
             .pill = leader->eligible || !leader->total ? "" : QObject::tr("Misses the goal"),
             .pillTone = Tone::Bad,
             .service = leader->layout.storage.service},
            {.text = toQt(formatPercent(leader->gpuUtilization)),
             .sortValue = leader->gpuUtilization,
             .tone = leader->bottleneck == Limit::Gpu ? Tone::Plain
                                                      : busyTone(leader->gpuUtilization, leader->bottleneck),
             .toolTip = toQt(labelOf(leader->bottleneck))},
            {.text = toQt(formatDuration(leader->elapsed)), .sortValue = leader->elapsed / units::second},
            {.text = totalText(*leader),
             .sortValue = leader->total ? leader->total->dollars() : last,
             .tone = leader->total ? Tone::Plain : Tone::Warning,
             .toolTip = leader->total ? toQt(formatCents(*leader->total)) : ""}};
}

ChartFill fillOfWinner(const Contender* winner) {
    if (winner == nullptr) {
        return QBrush(colours().dashes, Qt::BDiagPattern);
    }
    const Layout& layout = winner->layout;
    if (winner->usersOwn) {
        return layout.current ? colours().neutralBar : colours().muted;
    }
    QColor colour = serviceColour(layout.storage.service);
    colour.setAlphaF((layout.sharded ? 1.0F : 0.62F) - (layout.lifetime == Lifetime::PerRun ? 0.0F : 0.2F));
    return {QBrush(colour), usesDisks(layout)};
}

ChartFill fillOfWinner(const Reign& reign) {
    return fillOfWinner(reign.winner ? &*reign.winner : nullptr);
}

} // namespace stoker
