#include "ui/widgets/service_mark.h"

#include "core/scenario/input.h"
#include "ui/theme/theme.h"

#include <QPainter>

#include <cmath>
#include <numbers>

namespace stoker {
namespace {

/// Corners alternate between the outer and the inner radius; `turn` is in whole turns from the top.
struct MarkShape {
    int corners;
    double outer;
    double inner;
    double turn;
};

/// In the order of `serviceChoices()`.
constexpr std::array<MarkShape, 12> markShapes{{{24, 4.8, 4.8, 0},
                                                {3, 6.2, 6.2, 0},
                                                {3, 6.2, 6.2, 0.5},
                                                {4, 5.9, 5.9, 0},
                                                {4, 6, 6, 0.125},
                                                {5, 5.5, 5.5, 0},
                                                {3, 6.2, 6.2, 0.25},
                                                {3, 6.2, 6.2, 0.75},
                                                {8, 6.6, 3, 0},
                                                {8, 6.6, 3, 0.125},
                                                {10, 6.4, 3.2, 0},
                                                {6, 5.4, 5.4, 0.25}}};

QPolygonF outlineOf(std::string_view service) {
    const auto services = serviceChoices();
    const auto index = std::ranges::find(services, service, &Choice::value) - services.begin();
    const MarkShape& shape = markShapes.at(static_cast<std::size_t>(index) % markShapes.size());
    QPolygonF outline;
    for (int corner = 0; corner < shape.corners; ++corner) {
        const double angle = 2 * std::numbers::pi * (shape.turn + 1.0 * corner / shape.corners);
        outline << QPointF(std::sin(angle), -std::cos(angle)) * (corner % 2 == 0 ? shape.outer : shape.inner);
    }
    return outline.translated(-outline.boundingRect().center());
}

} // namespace

void paintServiceMark(QPainter& painter, QPointF centre, std::string_view service, MarkFill fill) {
    const QColor colour = serviceColour(service);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(fill == MarkFill::Solid ? colour : colours().surface);
    painter.drawPolygon(outlineOf(service).translated(centre));
    painter.restore();
}

} // namespace stoker
