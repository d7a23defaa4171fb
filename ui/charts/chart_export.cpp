#include "ui/charts/chart_export.h"

#include "ui/charts/chart_view.h"
#include "ui/theme/theme.h"

#include <QBuffer>
#include <QMimeData>
#include <QSvgGenerator>

namespace stoker {
namespace {

constexpr int pictureTitleHeight = 3 * gridStep;

QSize pictureSize(const ChartView& chart) {
    return chart.viewport()->size() + QSize(2 * cardPadding, 2 * cardPadding + pictureTitleHeight);
}

void paintPicture(QPaintDevice& device, ChartView& chart, const QString& title) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({}, pictureSize(chart)), colours().surface);
    painter.setFont(fontOf(TextStyle::Strong));
    painter.setPen(colours().text);
    painter.drawText(QRect(cardPadding, cardPadding, chart.width(), pictureTitleHeight), Qt::AlignTop,
                     painter.fontMetrics().elidedText(title, Qt::ElideRight, chart.width()));
    chart.paintInto(painter, {cardPadding, cardPadding + pictureTitleHeight});
}

QImage imageOfChart(ChartView& chart, const QString& title) {
    constexpr int sharpness = 2; // Enough for a slide.
    QImage image(pictureSize(chart) * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    paintPicture(image, chart, title);
    return image;
}

} // namespace

QString suffixOf(ChartFormat format) {
    return std::array{"png", "svg", "csv"}.at(static_cast<std::size_t>(format));
}

QByteArray exportChart(ChartView& chart, const QString& title, ChartFormat format) {
    if (format == ChartFormat::Csv) {
        return QByteArray::fromStdString(chart.csv());
    }
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (format == ChartFormat::Png) {
        imageOfChart(chart, title).save(&buffer, "PNG");
    } else {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setResolution(96);
        svg.setSize(pictureSize(chart));
        svg.setViewBox(QRect({}, pictureSize(chart)));
        svg.setTitle(chart.accessibleName());
        paintPicture(svg, chart, title);
    }
    return buffer.data();
}

std::unique_ptr<QMimeData> chartAsMimeData(ChartView& chart, const QString& title, ChartFormat format) {
    auto data = std::make_unique<QMimeData>();
    if (format == ChartFormat::Png) {
        data->setImageData(imageOfChart(chart, title));
    } else {
        const QByteArray content = exportChart(chart, title, format);
        data->setData(format == ChartFormat::Svg ? "image/svg+xml" : "text/csv", content);
        data->setText(QString::fromUtf8(content));
    }
    return data;
}

} // namespace stoker
