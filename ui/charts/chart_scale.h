#pragma once

#include <QString>

#include <functional>
#include <vector>

namespace stoker {

/// An axis's range and its labelled ticks.
struct ChartScale {
    double low = 0;
    double high = 1;
    std::vector<std::pair<double, QString>> ticks;
    QString title; ///< Where the ticks' units do not say what is measured.
};

using TickFormat = std::function<QString(double)>;

/// Ticks at about `count` round values from `low` to `high`.
ChartScale roundScale(double low, double high, int count, const TickFormat& format);
/// `low`, `high` and the ticks' places are logarithms to base ten; `format` gets plain values.
ChartScale logScale(double low, double high, const TickFormat& format);
/// The same, with some room beyond both ends.
ChartScale paddedLogScale(double low, double high, const TickFormat& format);

QString dollarsTick(double dollars);
QString hoursTick(double hours);
QString secondsTick(double seconds);

} // namespace stoker
