#include "ui/results/wording.h"

#include "core/base/format.h"
#include "ui/text.h"

#include <QObject>

#include <cmath>

namespace stoker {

int rankOf(const Advice& advice, const Option& option) {
    return static_cast<int>(std::ranges::find(advice.options, option.id, &Option::id) -
                            advice.options.begin()) +
           1;
}

std::vector<const Option*> leadingOptions(const Advice& advice, const Option& selected) {
    constexpr std::size_t leadingCount = 6;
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

QString optionTitle(const Option& option) {
    return toQt(option.name);
}

QString optionTag(const Advice& advice, const Option& option) {
    if (advice.recommended == option.id) {
        return QObject::tr("Recommended");
    }
    if (&option == advice.today()) {
        return QObject::tr("Today");
    }
    return QString::number(rankOf(advice, option)) + " · " + toQt(option.shortName);
}

Tone busyTone(double gpuUtilization, Limit limit) {
    if (limit == Limit::Gpu) {
        return Tone::Good;
    }
    return gpuUtilization < 0.5 ? Tone::Bad : Tone::Warning;
}

QString totalText(const Option& option) {
    return option.cost.totals ? toQt(formatMoney(option.cost.totals->total)) : QObject::tr("Unpriced");
}

std::optional<Money> differenceFromToday(const Advice& advice, const Option& option) {
    const Option* today = advice.today();
    if (today == nullptr || today == &option) {
        return std::nullopt;
    }
    const auto& before = today->cost.totals;
    const auto& after = option.cost.totals;
    return before && after ? std::optional(after->total - before->total) : std::nullopt;
}

QString signedMoney(Money difference) {
    return toQt((difference > Money{} ? "+" : "") + formatMoney(difference));
}

QString signedShare(double difference, double base) {
    if (base <= 0 || difference == 0) {
        return {};
    }
    const double share = std::abs(difference) / base;
    if (difference > 0 && share >= 9) {
        return QObject::tr("× %1").arg(toQt(formatNumber(share + 1)));
    }
    const QString sign = difference < 0 ? "−" : "+";
    return share < 0.001 ? "≈ 0 %" : sign + toQt(formatPercent(share));
}

Tone differenceTone(Money difference) {
    if (difference == Money{}) {
        return Tone::Muted;
    }
    return difference < Money{} ? Tone::Good : Tone::Bad;
}

QString withoutSharedUnit(const QString& figure, const QString& beside) {
    return figure.section(' ', 1) == beside.section(' ', 1) ? figure.section(' ', 0, 0) : figure;
}

QString latencyText(const RunFigures& figures) {
    // To a hundredth of a millisecond at the finest, so that both fit in a tile.
    const auto rounded = [](Duration latency) {
        constexpr Duration finest = 10 * units::microsecond;
        return toQt(formatDuration(latency > finest ? std::round(latency / finest) * finest : latency));
    };
    const QString p99 = rounded(figures.latencyP99);
    return withoutSharedUnit(rounded(figures.latencyP50), p99) + " / " + p99;
}

QString counted(double count, const QString& one, const QString& many) {
    const QString number = toQt(formatNumber(count));
    return number + ' ' + (number == "1" ? one : many);
}

QString serviceTitle(std::string_view service) {
    const auto choices = serviceChoices();
    const auto found = std::ranges::find(choices, service, &Choice::value);
    return toQt(found != choices.end() ? found->label : service);
}

QString phaseTitle(PhaseKind kind) {
    switch (kind) {
    case PhaseKind::Restore:
        return QObject::tr("Restore from archive");
    case PhaseKind::Create:
        return QObject::tr("Create storage");
    case PhaseKind::Pack:
        return QObject::tr("Pack into shards");
    case PhaseKind::Copy:
        return QObject::tr("Copy to the nodes");
    case PhaseKind::List:
        return QObject::tr("List the files");
    case PhaseKind::Warming:
        return QObject::tr("Warming epochs");
    case PhaseKind::Steady:
        return QObject::tr("Steady epochs");
    case PhaseKind::Checkpoints:
        return QObject::tr("Checkpoint pauses");
    case PhaseKind::Delete:
        return QObject::tr("Delete storage");
    default:
        return capitalised(toQt(nameOf(kind)).replace('_', ' '));
    }
}

QString costKindTitle(CostKind kind) {
    const std::array titles{QObject::tr("GPUs working"), QObject::tr("GPUs waiting"), QObject::tr("Storage"),
                            QObject::tr("Access")};
    return titles.at(static_cast<std::size_t>(kind));
}

QColor costKindColour(CostKind kind) {
    const std::array fills{colours().neutralBar, QColor(0xd6453d), QColor(0x3a72d8), QColor(0xf0b030)};
    return fills.at(static_cast<std::size_t>(kind));
}

} // namespace stoker
