#include "ui/advice/tier_diagram.h"

#include "ui/text.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QRegularExpression>

#include <numeric>

namespace stoker {
namespace {

constexpr int tierPadding = 10;
constexpr int diagramHeight = 64;
constexpr int tierLineHeight = 17;

double widthIn(TextStyle style, std::string_view text) {
    return QFontMetricsF(fontOf(style)).horizontalAdvance(toQt(text)) + 1;
}

/// Where room is tight, the detail takes two lines.
double widthForBox(const Tier& tier, bool tight) {
    const double detail = widthIn(TextStyle::Small, tier.detail);
    return 2 * tierPadding +
           std::max({widthIn(TextStyle::Small, tier.role), widthIn(TextStyle::Strong, tier.title),
                     tight ? std::min(detail, 0.65 * detail + gridStep) : detail});
}

double widthForArrow(const Tier& tier) {
    return cardGap +
           std::max({32.0, widthIn(TextStyle::Small, tier.flow), widthIn(TextStyle::Small, tier.flowDetail)});
}

/// Box, arrow, box, ..., box.
std::vector<double> wantedWidths(const std::vector<Tier>& tiers, bool tight) {
    std::vector<double> widths;
    for (const Tier& tier : tiers) {
        widths.push_back(widthForBox(tier, tight));
        if (&tier != &tiers.back()) {
            widths.push_back(widthForArrow(tier));
        }
    }
    return widths;
}

/// Spare room is shared evenly; a shortage is taken from the widest parts, so that short texts stay whole.
void fitWidths(std::vector<double>& widths, double room) {
    const auto total = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
    while (total() > room) {
        *std::ranges::max_element(widths) -= 1;
    }
    const double spare = (room - total()) / static_cast<double>(widths.size());
    for (double& width : widths) {
        width += spare;
    }
}

void paintTierLine(QPainter& painter, const QRectF& line, Qt::Alignment alignment, TextStyle style,
                   std::string_view text) {
    painter.setFont(fontOf(style));
    painter.setPen(colourOf(style == TextStyle::Strong ? Tone::Plain : Tone::Muted));
    painter.drawText(line, static_cast<int>(alignment | Qt::AlignVCenter),
                     QFontMetricsF(painter.font()).elidedText(toQt(text), Qt::ElideRight, line.width()));
}

/// So that a line never breaks between "27.4" and "TB".
QString withUnitsAttached(std::string_view text) {
    static const QRegularExpression afterDigit("(?<=\\d) ");
    return toQt(text).replace(afterDigit, QChar(QChar::Nbsp));
}

void paintTierBox(QPainter& painter, const QRectF& box, const Tier& tier) {
    QPainterPath shape;
    shape.addRoundedRect(box, cornerRadius, cornerRadius);
    painter.fillPath(shape, colours().inset);
    painter.save();
    painter.setClipRect(QRectF(box.topLeft(), QSizeF(box.width(), 3)));
    painter.fillPath(shape, serviceColour(tier.service));
    painter.restore();

    const QRectF line(box.left() + tierPadding, gridStep, box.width() - 2 * tierPadding, tierLineHeight);
    paintTierLine(painter, line, Qt::AlignLeft, TextStyle::Small, tier.role);
    paintTierLine(painter, line.translated(0, tierLineHeight), Qt::AlignLeft, TextStyle::Strong, tier.title);
    painter.setFont(fontOf(TextStyle::Small));
    painter.setPen(colours().muted);
    painter.drawText(
        QRectF(line.topLeft() + QPointF(0, 2 * tierLineHeight + 1), QPointF(line.right(), box.bottom() - 4)),
        Qt::TextWordWrap, withUnitsAttached(tier.detail));
}

void paintTierArrow(QPainter& painter, const QRectF& room, const Tier& tier) {
    const QPointF tip(room.right() - 6, room.center().y() + 0.5);
    painter.setPen(QPen(colours().muted, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawLine(QPointF(room.left() + 6, tip.y()), tip);
    painter.drawPolyline(QPolygonF({tip + QPointF(-5, -4), tip, tip + QPointF(-5, 4)}));

    const QRectF line(room.left() + 2, tip.y() + 4, room.width() - 4, tierLineHeight);
    paintTierLine(painter, line.translated(0, -tierLineHeight - 8), Qt::AlignHCenter, TextStyle::Small,
                  tier.flow);
    paintTierLine(painter, line, Qt::AlignHCenter, TextStyle::Small, tier.flowDetail);
}

} // namespace

TierDiagram::TierDiagram() {
    setObjectName("tiers");
    setFixedHeight(diagramHeight);
}

void TierDiagram::setTiers(const std::vector<Tier>& tiers) {
    tiers_ = tiers;
    QStringList lines;
    for (const Tier& tier : tiers) {
        lines << toQt(tier.role + ": " + tier.title + " · " + tier.detail);
        if (!tier.flow.empty()) {
            lines << toQt("    ↓ " + tier.flow + " " + tier.flowDetail);
        }
    }
    setAccessibleDescription(lines.join('\n'));
    setToolTip(plainToolTip(lines.join('\n')));
    fitHeight();
    update();
}

void TierDiagram::fitHeight() {
    const std::vector<double> widths = wantedWidths(tiers_, false);
    tight_ = std::accumulate(widths.begin(), widths.end(), 0.0) > width();
    setFixedHeight(diagramHeight + (tight_ ? tierLineHeight - 2 : 0));
}

void TierDiagram::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

void TierDiagram::paintEvent(QPaintEvent* /*event*/) {
    if (tiers_.empty()) {
        return;
    }
    std::vector<double> widths = wantedWidths(tiers_, tight_);
    fitWidths(widths, width());

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    double left = 0;
    for (std::size_t part = 0; part < widths.size(); ++part) {
        const auto paint = part % 2 == 0 ? paintTierBox : paintTierArrow;
        paint(painter, QRectF(left, 0, widths[part], height()), tiers_.at(part / 2));
        left += widths[part];
    }
}

} // namespace stoker
