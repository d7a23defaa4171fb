#pragma once

#include "core/report/document/report.h"

#include <QByteArray>

#include <span>

namespace stoker {

struct ContentsEntry {
    std::string heading;
    std::size_t page = 0; ///< From 1.
};

/// Adds what Qt's writer cannot: the author and subject, bookmarks, and the report's date in place of the
/// clock's, so that the same report is the same file. A PDF that is laid out otherwise is left as it is.
void addPdfProperties(QByteArray& pdf, const Report& report, std::span<const ContentsEntry> contents);

} // namespace stoker
