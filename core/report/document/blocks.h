#pragma once

#include "core/advice/advice.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// What a report is made of. All text is plain: each format escapes it in its own way, and
// may take a line break for a space.
namespace stoker {

/// What a word or a mark means. Colour only ever repeats what the words say.
enum class Mood : std::uint8_t { Plain, Muted, Accent, Good, Warning, Bad };

struct ReportText {
    enum class Role : std::uint8_t { Body, Headline, Subheading, Footnote };
    std::string text;
    Role role = Role::Body;
};

struct ReportTiles {
    struct Tile {
        std::string caption;
        std::string figure;
        std::string remark;
        Mood mood = Mood::Muted;
    };
    std::vector<Tile> tiles;
};

struct ReportTable {
    struct Column {
        std::string title;
        bool numeric = false;
        double stretch = 0; ///< Its share of the spare width. Zero: as wide as its widest cell.
    };
    struct Cell {
        std::string text;
        std::string detail; ///< A smaller second line.
        Mood mood = Mood::Plain;
        std::optional<double> bar; ///< From 0 to 1, drawn before the text.
    };
    enum class RowKind : std::uint8_t { Plain, Chosen, Group, Total };
    struct Row {
        std::vector<Cell> cells; ///< Those left out at the end are blank.
        RowKind kind = RowKind::Plain;
        std::string note; ///< Runs under the row, from its first stretching column on.
    };

    std::vector<Column> columns;
    std::vector<Row> rows;
};

/// Labelled paragraphs: findings, risks and steps.
struct ReportNotes {
    struct Note {
        std::string label;
        Mood mood = Mood::Muted;
        std::string text;
        std::string detail;
    };
    std::vector<Note> notes;
};

struct ReportDiagram {
    std::vector<Tier> tiers;
};

/// Horizontal bars, each stacked from the same parts.
struct ReportBars {
    struct Bar {
        std::string label;
        std::vector<double> sizes; ///< One for each part, as are the texts.
        std::vector<std::string> texts;
        std::string total;
        bool chosen = false;
    };
    std::string title;
    std::vector<std::string> parts;
    std::vector<Bar> bars;
};

/// The share of the time in which the GPUs compute, from the start of a run to its end.
struct ReportCurves {
    struct Step {
        Duration end;
        double level = 0;
    };
    struct Curve {
        std::string label;
        Mood mood = Mood::Accent;
        std::vector<Step> steps;
    };
    std::string title;
    std::vector<Curve> curves;
};

struct ReportCode {
    std::string caption;
    std::string text;
};

using ReportBlock = std::variant<ReportText, ReportTiles, ReportTable, ReportNotes, ReportDiagram, ReportBars,
                                 ReportCurves, ReportCode>;
using ReportBlocks = std::vector<ReportBlock>;

} // namespace stoker
