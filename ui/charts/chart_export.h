#pragma once

#include <QByteArray>
#include <QString>

#include <cstdint>
#include <memory>

class QMimeData;

namespace stoker {

class ChartView;

enum class ChartFormat : std::uint8_t { Png, Svg, Csv };

/// "png"
QString suffixOf(ChartFormat format);
/// The content of a file. Pictures get the title above the chart.
QByteArray exportChart(ChartView& chart, const QString& title, ChartFormat format);
/// The same for the clipboard.
std::unique_ptr<QMimeData> chartAsMimeData(ChartView& chart, const QString& title, ChartFormat format);

} // namespace stoker
