#include "ui/report/pdf/strips.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace stoker {
namespace {

constexpr double tierPadding = 6;
constexpr double tierCap = 2.5;

QColor tierInk(const Tier& tier) {
    // The window takes these three from its theme, which may be dark.
    if (tier.service == "gpu") {
        return ink::text;
    }
    return tier.service == "loader" || tier.service == "memory" ? ink::neutral : serviceColour(tier.service);
}

void drawFlowArrow(QPainter& painter, QPointF from, QPointF tip) {
    drawRule(painter, from, tip - QPointF(3, 0), ink::rule, 0.7);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(ink::rule));
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(-4.5, -2.2), tip + QPointF(-4.5, 2.2)}));
}

struct SetTier {
    QColor colour;
    std::array<TextBlock, 3> lines;
    TextBlock flow;
    TextBlock flowDetail;
};

} // namespace

Strips stripsOf(const ReportDiagram& diagram, double width) {
    const auto count = static_cast<double>(diagram.tiers.size());
    // A long chain is set wider than the page, and then reduced to fit it.
    const double arrowWidth = 58;
    const double boxWidth = std::max(76.0, (width - arrowWidth * (count - 1)) / count);
    const double reduction = width / (count * boxWidth + (count - 1) * arrowWidth);
    const double inner = boxWidth - 2 * tierPadding;
    const TextBlock::Setting flowSetting{face::small, ink::muted, Qt::AlignHCenter, 2};
    std::vector<SetTier> tiers;
    double height = 0;
    for (const Tier& tier : diagram.tiers) {
        const SetTier& set = tiers.emplace_back(SetTier{
            tierInk(tier),
            {TextBlock(tier.role, inner, {face::small, ink::muted}),
             TextBlock(tier.title, inner, {.face = face::table.bold(), .mostLines = 3}),
             TextBlock(tier.detail, inner, {.face = face::small, .colour = ink::muted, .mostLines = 4})},
            {tier.flow, arrowWidth, flowSetting},
            {tier.flowDetail, arrowWidth, flowSetting}});
        height = std::max(height, set.lines[0].height() + set.lines[1].height() + set.lines[2].height() +
                                      2 * tierPadding + tierCap);
    }
    const auto draw = [=](QPainter& painter) {
        painter.scale(reduction, reduction);
        for (const SetTier& tier : tiers) {
            painter.fillRect(QRectF(0, 0, boxWidth, height), QColor(ink::panel));
            painter.fillRect(QRectF(0, 0, boxWidth, tierCap), tier.colour);
            double top = tierCap + tierPadding;
            for (const TextBlock& line : tier.lines) {
                line.draw(painter, {tierPadding, top});
                top += line.height();
            }
            if (&tier != &tiers.back()) {
                const double middle = height / 2;
                drawFlowArrow(painter, {boxWidth + 4, middle}, {boxWidth + arrowWidth - 4, middle});
                tier.flow.draw(painter, {boxWidth, middle - 3 - tier.flow.height()});
                tier.flowDetail.draw(painter, {boxWidth, middle + 3});
            }
            painter.translate(boxWidth + arrowWidth, 0);
        }
    };
    return {{blockGap, height * reduction, draw}};
}

} // namespace stoker
