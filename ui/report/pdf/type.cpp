#include "ui/report/pdf/type.h"

#include "core/base/text.h"
#include "core/io/quoting.h"
#include "ui/theme/text.h"

#include <QFontDatabase>
#include <QFontMetricsF>
#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>

namespace stoker::ui {
namespace {

constexpr double fontUnitsPerPoint = 10;

QString firstInstalled(std::initializer_list<const char*> families, QFontDatabase::SystemFont otherwise) {
    for (const char* family : families) {
        if (QFontDatabase::hasFamily(family)) {
            return family;
        }
    }
    return QFontDatabase::systemFont(otherwise).family();
}

/// A figure stays on one line with its unit, and a sentence's last word with the one before.
QString typeset(std::string_view text) {
    static const QRegularExpression unbroken(
        "(?<=\\d) (?=%|×|(?:[KMGTPE]i?B|ms|s|min|h|days|runs?|months?)\\b)|(?<=\\bper) | (?=·|\\w+\\.$)");
    QStringList lines;
    for (const std::string_view line : linesOf(text)) {
        lines += toQt(printable(line));
    }
    return lines.join(QChar::LineSeparator)
        .normalized(QString::NormalizationForm_C)
        .replace(unbroken, QChar(QChar::Nbsp));
}

} // namespace

QFont Typeface::font() const {
    static const QString proportional =
        firstInstalled({"Inter", "Helvetica Neue", "Segoe UI", "DejaVu Sans"}, QFontDatabase::GeneralFont);
    static const QString fixed =
        firstInstalled({"DejaVu Sans Mono", "Menlo", "Consolas"}, QFontDatabase::FixedFont);
    QFont font(fixedPitch ? fixed : proportional);
    font.setPixelSize(qRound(size * fontUnitsPerPoint));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Ligatures and alternates have no character of their own, so a search would miss them. Scripts that
    // need shaping still get it.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

TextBlock::TextBlock(std::string_view text, double width, const Setting& setting) : setting_(setting) {
    const QString whole = setting.face.fixedPitch ? toQt(printable(text)) : typeset(text);
    qsizetype kept = layOut(whole, width);
    for (QString shown = whole; kept < shown.size() && kept > 1;) {
        shown = whole.left(kept - (whole.at(kept - 2).isLowSurrogate() ? 3 : 2)) + u'…';
        kept = layOut(shown, width);
    }
}

qsizetype TextBlock::layOut(const QString& text, double width) {
    const QFont font = setting_.face.font();
    const double leading = setting_.face.leading * fontUnitsPerPoint;
    // The capitals are centred in the line, whichever fonts stand in for missing characters.
    const double baseline = (leading + QFontMetricsF(font).capHeight()) / 2;
    QTextOption option(setting_.alignment | Qt::AlignAbsolute);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout_ = std::make_shared<QTextLayout>(text, font);
    layout_->setTextOption(option);
    layout_->setCacheEnabled(true);
    qsizetype end = 0;
    layout_->beginLayout();
    for (int index = 0; index < setting_.mostLines && end < text.size(); ++index) {
        QTextLine line = layout_->createLine();
        const double indent = index > 0 ? setting_.hangingIndent : 0;
        line.setLineWidth((width - indent) * fontUnitsPerPoint);
        line.setPosition({indent * fontUnitsPerPoint, index * leading + baseline - line.ascent()});
        end = line.textStart() + line.textLength();
    }
    layout_->endLayout();
    return end;
}

TextBlock TextBlock::balanced(std::string_view text, double width, const Setting& setting) {
    constexpr int mostSteps = 12;
    TextBlock best(text, width, setting);
    const double narrowest = widestWordOf(text, setting.face);
    for (int step = 1; step <= mostSteps && best.layout_->lineCount() > 1; ++step) {
        const double narrower = width * (1 - 0.04 * step);
        TextBlock trial(text, narrower, setting);
        if (narrower < narrowest || trial.height() > best.height()) {
            break;
        }
        trial.indent_ = setting.alignment == Qt::AlignRight ? width - narrower : 0;
        best = std::move(trial);
    }
    return best;
}

double TextBlock::widthOf(std::string_view text, const Typeface& face) {
    constexpr double unbounded = 1e5;
    constexpr double rounding = 0.3;
    const TextBlock block(text, unbounded, {face});
    return block.height() > 0 ? block.layout_->lineAt(0).naturalTextWidth() / fontUnitsPerPoint + rounding
                              : 0;
}

double TextBlock::widestWordOf(std::string_view text, const Typeface& face) {
    double widest = 0;
    for (const std::string_view word : splitAt(text, " ")) {
        widest = std::max(widest, widthOf(word, face));
    }
    return widest;
}

double TextBlock::height() const {
    return layout_->lineCount() * setting_.face.leading;
}

void TextBlock::draw(QPainter& painter, QPointF topLeft) const {
    painter.save();
    painter.translate(topLeft + QPointF(indent_, 0));
    painter.scale(1 / fontUnitsPerPoint, 1 / fontUnitsPerPoint);
    painter.setPen(setting_.colour);
    layout_->draw(&painter, {});
    painter.restore();
}

void drawRule(QPainter& painter, QPointF from, QPointF to, const QColor& colour, double thickness) {
    painter.setPen(QPen(colour, thickness, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(from, to);
}

} // namespace stoker::ui
