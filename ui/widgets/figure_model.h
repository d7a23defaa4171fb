#pragma once

#include "ui/theme/theme.h"

#include <QAbstractTableModel>

#include <optional>
#include <string>
#include <vector>

namespace stoker {

/// What one cell of a table says, and how.
struct FigureCell {
    QString text;
    QVariant sortValue; ///< The raw figure, so that 9 GB sorts below 1 TB. Null: the text.
    Tone tone = Tone::Plain;
    bool strong = false;
    QString detail; ///< A smaller second line.
    Tone detailTone = Tone::Muted;
    QString pill; ///< A word on a tint, after the text.
    Tone pillTone = Tone::Muted;
    QColor swatch;       ///< A square before the text.
    std::string service; ///< Its mark, in the swatch's place.
    struct Bar {
        double from = 0; ///< Shares of the track.
        double to = 0;
        QColor colour;
        bool endsAtLimit = false; ///< The end of the track is marked.
    };
    std::optional<Bar> bar; ///< Before the text, in the room that the text leaves.
    QString toolTip;
    std::optional<bool> ticked; ///< A box to tick.
    /// What "Why?" opens for this cell; both empty if it has none.
    struct Subject {
        QString optionId;
        QString figure;
    };
    Subject explains;
};

struct FigureRow {
    QString id;
    std::vector<FigureCell> cells; ///< Cells left out at the end are blank.
};

struct FigureColumn {
    QString title;
    Qt::AlignmentFlag alignment = Qt::AlignLeft;
    bool stretches = false;
    /// From 1: left out while it is blank, and in this order while the table is too narrow. Zero: always
    /// shown.
    int dropOrder = 0;
};

/// A read-only table of figures that are already formatted.
class FigureModel : public QAbstractTableModel {
public:
    static constexpr int sortRole = Qt::UserRole;
    static constexpr int idRole = Qt::UserRole + 1;
    static constexpr int cellRole = Qt::UserRole + 2;

    FigureModel(std::vector<FigureColumn> columns, QObject* parent);
    void setRows(std::vector<FigureRow> rows);
    /// Drops the rows.
    void setColumns(std::vector<FigureColumn> columns);
    /// Puts an arrow before the title. The first column is the order that the rows came in, and needs none.
    void markSortedBy(int column, Qt::SortOrder order);
    [[nodiscard]] const std::vector<FigureColumn>& columns() const { return columns_; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<FigureColumn> columns_;
    std::vector<FigureRow> rows_;
    int sortedBy_ = 0;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

} // namespace stoker
