#include "ui/widgets/figure_table.h"

#include "ui/widgets/figure_delegate.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

#include <algorithm>
#include <utility>

namespace stoker {

FigureTable::FigureTable(const QString& objectName, std::vector<FigureColumn> columns)
    : figures_(new FigureModel(std::move(columns), this)), sorted_(new QSortFilterProxyModel(this)) {
    setObjectName(objectName);
    sorted_->setSourceModel(figures_);
    sorted_->setSortRole(FigureModel::sortRole);
    QTableView::setModel(sorted_);
    setItemDelegate(new FigureDelegate(this));
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setTabKeyNavigation(false);
    setAutoScroll(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();

    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setSectionsClickable(false);
    header->setMinimumSectionSize(4 * gridStep);
    header->setFixedHeight(3 * gridStep + 2);
    for (int column = 0; column < header->count(); ++column) {
        header->setSectionResizeMode(column, figures_->columns().at(column).stretches ? QHeaderView::Stretch
                                                                                      : QHeaderView::Fixed);
    }
}

void FigureTable::makeInteractive() {
    setSelectionMode(SingleSelection);
    setSelectionBehavior(SelectRows);
    setFocusPolicy(Qt::StrongFocus);
    QHeaderView* header = horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        figures_->markSortedBy(column, order);
        sorted_->sort(column, order);
        fitToRows();
    });
}

void FigureTable::setRows(std::vector<FigureRow> rows) {
    figures_->setRows(std::move(rows));
    fitToRows();
}

void FigureTable::fitToRows() {
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    std::vector<int> heights(sorted_->rowCount());
    for (int column = 0; column < sorted_->columnCount(); ++column) {
        int width = horizontalHeader()->sectionSizeHint(column);
        for (int row = 0; row < sorted_->rowCount(); ++row) {
            const QSize wanted = itemDelegate()->sizeHint(option, sorted_->index(row, column));
            width = std::max(width, wanted.width());
            heights.at(row) = std::max(heights.at(row), wanted.height());
        }
        if (!figures_->columns().at(column).stretches) {
            setColumnWidth(column, width);
        }
    }
    for (int row = 0; row < sorted_->rowCount(); ++row) {
        setRowHeight(row, heights.at(row));
    }
    setFixedHeight(horizontalHeader()->height() + verticalHeader()->length());
}

void FigureTable::markRow(const QString& id) {
    const QScopedValueRollback guard(marking_, true);
    for (int row = 0; row < sorted_->rowCount(); ++row) {
        if (sorted_->index(row, 0).data(FigureModel::idRole) == id) {
            setCurrentIndex(sorted_->index(row, 0));
        }
    }
}

void FigureTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!marking_ && current.isValid()) {
        emit rowPicked(current.data(FigureModel::idRole).toString());
    }
}

} // namespace stoker
