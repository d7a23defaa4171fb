#include "ui/charts/chart_scale.h"

#include "core/base/format.h"
#include "ui/text.h"

#include <QObject>

#include <algorithm>
#include <cmath>

namespace stoker {

ChartScale roundScale(double low, double high, int count, const TickFormat& format) {
    ChartScale scale{.low = low, .high = high > low && std::isfinite(high) ? high : low + 1};
    const double rough = (scale.high - low) / count;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    double step = 10 * decade;
    for (const double multiple : {5.0, 2.0, 1.0}) {
        step = 1.3 * multiple * decade >= rough ? multiple * decade : step;
    }
    const double first = std::ceil(low / step);
    for (int index = 0; index <= 2 * count && (first + index) * step <= scale.high; ++index) {
        const double value = (first + index) * step;
        // Close values can round to one text.
        if (const QString text = format(value); scale.ticks.empty() || scale.ticks.back().second != text) {
            scale.ticks.emplace_back(value, text);
        }
    }
    return scale;
}

ChartScale logScale(double low, double high, const TickFormat& format) {
    ChartScale scale{.low = low, .high = high > low && std::isfinite(high) ? high : low + 1};
    const double decades = scale.high - scale.low;
    if (decades < 0.8) {
        scale.ticks = roundScale(std::pow(10.0, scale.low), std::pow(10.0, scale.high), 5, format).ticks;
    } else {
        const auto multiples = decades < 2.5 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
        for (auto decade = static_cast<int>(std::floor(scale.low)); decade <= scale.high; ++decade) {
            for (const double multiple : multiples) {
                const double value = multiple * std::pow(10.0, decade);
                scale.ticks.emplace_back(value, format(value));
            }
        }
    }
    for (auto& tick : scale.ticks) {
        tick.first = std::log10(tick.first);
    }
    std::erase_if(scale.ticks,
                  [&](const auto& tick) { return tick.first < scale.low || tick.first > scale.high; });
    return scale;
}

ChartScale paddedLogScale(double low, double high, const TickFormat& format) {
    const double padding = std::max(0.08 * (high - low), 0.02);
    return logScale(low - padding, high + padding, format);
}

QString dollarsTick(double dollars) {
    const QString text = toQt(formatMoney(Money::fromDollars(dollars)));
    return text.endsWith(".00") ? text.chopped(3) : text;
}

QString hoursTick(double hours) {
    return hours < 1 ? secondsTick(hours * (units::hour / units::second))
                     : QObject::tr("%1 h").arg(toQt(formatNumber(hours)));
}

QString secondsTick(double seconds) {
    return toQt(formatDuration(seconds * units::second));
}

} // namespace stoker
