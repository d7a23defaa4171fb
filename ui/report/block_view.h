#pragma once

#include "core/report/document/blocks.h"

#include <QScrollArea>

namespace stoker {

/// A report's paragraphs, notes and tables in the window's own style.
class BlockView : public QScrollArea {
public:
    explicit BlockView(const QString& objectName);

    void present(const ReportBlocks& blocks);
};

} // namespace stoker
