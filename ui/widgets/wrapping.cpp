#include "ui/widgets/wrapping.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QTextLayout>

namespace stoker {

QStringList wrappedLines(const QString& text, const QFont& font, double width) {
    if (text.isEmpty()) {
        return {};
    }
    if (QFontMetricsF(font).horizontalAdvance(text) <= width) {
        return {text};
    }
    // No line ends between "27.4" and "TB", inside "MB/s" or after an arrow, or starts with a dot.
    static const QRegularExpression unbreakable("(?<=[\\d→]) (?![·→])| (?=·)");
    const QChar wordJoiner(0x2060);
    QString bound = text;
    bound.replace(unbreakable, QChar(QChar::Nbsp)).replace("B/s", QString("B/") + wordJoiner + 's');

    // A break at such a place is still better than one inside a word.
    QStringList words = bound.split(' ');
    for (QString& word : words) {
        if (QFontMetricsF(font).horizontalAdvance(word) > width) {
            word.replace(QChar::Nbsp, ' ');
        }
    }
    bound = words.join(' ');

    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(bound, font);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << bound.mid(line.textStart(), line.textLength()).remove(wordJoiner).simplified();
    }
    layout.endLayout();
    return lines;
}

} // namespace stoker
