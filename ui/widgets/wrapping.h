#pragma once

#include <QFont>
#include <QStringList>

namespace stoker {

/// The text broken between words, or within a word that is too long. No text gives no lines.
QStringList wrappedLines(const QString& text, const QFont& font, double width);

} // namespace stoker
