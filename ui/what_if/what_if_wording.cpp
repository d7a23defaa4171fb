#include "ui/what_if/what_if_wording.h"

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
    return input.key == "dataset.size" ? QObject::tr("Dataset size") : toQt(input.label);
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
    return (leader->eligible ? name : QObject::tr("Nothing meets the goal. The nearest is %1").arg(name)) + '\n' +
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

QBrush ApproachColours::brushFor(const std::string& approach, const std::string& service) {
    if (service.empty()) {
        return {colours().dashes, Qt::BDiagPattern};
    }
    const std::pair entry(service, approach);
    if (std::ranges::count(seen_, entry) == 0) {
        seen_.push_back(entry);
    }
    const auto earlier = std::count_if(seen_.begin(), std::ranges::find(seen_, entry),
                                       [&](const auto& each) { return each.first == service; });
    constexpr std::array strengths{0.95F, 0.55F, 0.28F, 0.75F, 0.4F};
    QColor colour = serviceColour(service);
    colour.setAlphaF(strengths.at(static_cast<std::size_t>(earlier) % strengths.size()));
    return colour;
}

} // namespace stoker
