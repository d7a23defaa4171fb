#pragma once

#include <QString>

#include <string_view>

namespace stoker {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Tooltips are HTML. This shows any text as it is, wrapped.
inline QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

/// In a menu or on a button, a lone ampersand would mark a shortcut.
inline QString plainMenuText(QString text) {
    return text.replace('&', "&&");
}

inline QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace stoker
