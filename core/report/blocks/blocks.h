#pragma once

#include "core/report/blocks/chart.h"
#include "core/training/advice.h"

// What the terminal, the window's pages and the reports are made of. All text is plain: each format escapes
// it in its own way, and may take a line break for a space. An id becomes the object name of the block's
// widget.
namespace stoker::report {

struct ReportText {
    enum class Role : std::uint8_t { Body, Headline, Subheading, Footnote, Subline };

    std::string text;
    Role role = Role::Body;
    std::string id;
};

struct ReportTile {
    std::string id;
    std::string caption;
    std::string figure;
    std::string remark;
    Tone tone = Tone::Muted; ///< Of the remark.
    std::string toolTip;
    WhySubject why;
};

/// The figures that matter most, side by side.
struct ReportTiles {
    std::vector<ReportTile> tiles;
};

struct ReportNote {
    std::string label;
    Tone tone = Tone::Muted;
    std::string text;
    std::string detail;
};

/// Labelled paragraphs: findings, risks and warnings. Without any, the title is not shown either.
struct ReportNotes {
    std::vector<ReportNote> notes;
    std::string id;
    std::string title;
    Tone tone = Tone::Plain; ///< Of the title.
};

/// The way from the data's home to the GPUs, as boxes and arrows.
struct ReportDiagram {
    std::vector<Tier> tiers;
};

struct ReportCode {
    std::string caption;
    std::string text;
    bool isShell = true;
};

using ReportBlock =
    std::variant<ReportText, ReportTiles, ReportTable, ReportNotes, ReportDiagram, ReportChart, ReportCode>;
using ReportBlocks = std::vector<ReportBlock>;

/// Notes with the same label, which may be empty.
inline std::vector<ReportNote> notesOf(const std::vector<std::string>& texts, const std::string& label = {},
                                       Tone tone = Tone::Muted) {
    std::vector<ReportNote> notes;
    notes.reserve(texts.size());
    for (const std::string& text : texts) {
        notes.push_back({label, tone, text});
    }
    return notes;
}

/// Two untitled columns: names, and what is said of each.
inline ReportTable listTable(std::string title = {}) {
    return {.columns = {{}, {.stretch = 1}}, .title = std::move(title)};
}

} // namespace stoker::report
