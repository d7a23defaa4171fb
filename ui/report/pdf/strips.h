#pragma once

#include "ui/report/pdf/type.h"

#include <functional>
#include <memory>
#include <vector>

namespace stoker {

/// A slice of a page, as wide as the text, that is never split: a paragraph, a row or a chart.
struct Strip {
    double spaceBefore = 0; ///< Dropped at the top of a page.
    double height = 0;
    std::function<void(QPainter&)> draw; ///< With the origin at its top left.
    bool keepWithNext = false;
    bool opensSection = false;
    std::shared_ptr<const Strip> header; ///< Repeated above it if it starts a page.
};
using Strips = std::vector<Strip>;

inline constexpr double blockGap = 13;

Strip textStrip(const TextBlock& text, double spaceBefore, bool keepWithNext = false);

Strips stripsOf(const ReportText& paragraph, double width);
Strips stripsOf(const ReportTiles& row, double width);
Strips stripsOf(const ReportNotes& list, double width);
Strips stripsOf(const ReportCode& code, double width);
Strips stripsOf(const ReportTable& table, double width);
Strips stripsOf(const ReportDiagram& diagram, double width);
Strips stripsOf(const ReportBars& chart, double width);
Strips stripsOf(const ReportCurves& chart, double width);

/// Adds the blocks one after another. What follows a heading stands close to it.
void appendBlocks(Strips& strips, const ReportBlocks& blocks, double width);

double heightOf(const Strips& strips);
/// Each page starts with no space, and with the header of a table that runs on.
std::vector<Strips> paginate(const Strips& strips, double pageHeight);
void drawStrips(QPainter& painter, const Strips& strips);

} // namespace stoker
