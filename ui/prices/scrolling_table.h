#pragma once

#include "ui/widgets/figure_model.h"

#include <QTableView>

namespace stoker {

/// A table of figures that fills its room and scrolls, for lists too long to lay out whole.
class ScrollingTable : public QTableView {
public:
    /// Takes over the model.
    ScrollingTable(const QString& objectName, FigureModel* figures);
    ScrollingTable(const QString& objectName, std::vector<FigureColumn> columns);

    void setRows(std::vector<FigureRow> rows);
    /// The ids of the selected rows, from the top.
    [[nodiscard]] QStringList selectedIds() const;

private:
    FigureModel* figures_;
};

} // namespace stoker
