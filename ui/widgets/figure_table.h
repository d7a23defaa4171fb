#pragma once

#include "ui/widgets/figure_model.h"

#include <QTableView>

class QSortFilterProxyModel;

namespace stoker {

/// A table that is as tall as its rows, so that only the page around it scrolls.
class FigureTable : public QTableView {
    Q_OBJECT

public:
    FigureTable(const QString& objectName, std::vector<FigureColumn> columns);

    void setRows(std::vector<FigureRow> rows);
    /// Lets the user sort by any column and pick a row.
    void makeInteractive();
    /// Selects the row without announcing it.
    void markRow(const QString& id);

signals:
    void rowPicked(const QString& id);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void fitToRows();

    FigureModel* figures_;
    QSortFilterProxyModel* sorted_;
    bool marking_ = false;
};

} // namespace stoker
