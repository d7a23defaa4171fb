#pragma once

#include "core/advice/advice.h"
#include "ui/theme/theme.h"

#include <QString>

// How the parts of an advice are named and coloured wherever the window shows them.
namespace stoker {

/// From 1, in the order of the ranking.
int rankOf(const Advice& advice, const Option& option);
/// The few options that stay in view, in their order: the best, the user's own and the selected one.
std::vector<const Option*> leadingOptions(const Advice& advice, const Option& selected);
QString optionTitle(const Option& option);
/// "Recommended", "Today" or "3 · Lustre": short, and unique within the advice.
QString optionTag(const Advice& advice, const Option& option);
/// A chart shows figures up to this many times the best; more would flatten every other.
inline constexpr double chartReach = 4;
/// Green when the GPUs are fed, amber when they wait, red when they mostly wait.
Tone busyTone(double gpuUtilization, Limit limit);

/// The total as an estimate, or "Unpriced".
QString totalText(const Option& option);
/// The option's total less today's. Empty for today's layout itself, without one, or without prices.
std::optional<Money> differenceFromToday(const Advice& advice, const Option& option);
QString signedMoney(Money difference);
/// "−12 %", "+3.5 %", or "× 40" for what is far more. Empty with no difference or no base.
QString signedShare(double difference, double base);
Tone differenceTone(Money difference);
/// "38" for "38 h" beside "46 h"; "38 min" as it is.
QString withoutSharedUnit(const QString& figure, const QString& beside);
/// p50 and p99: "0.2 / 1.1 ms"
QString latencyText(const RunFigures& figures);
/// "1 run", "12 runs"
QString counted(double count, const QString& one, const QString& many);

QString serviceTitle(std::string_view service);
QString phaseTitle(PhaseKind kind);
QString costKindTitle(CostKind kind);
QColor costKindColour(CostKind kind);

} // namespace stoker
