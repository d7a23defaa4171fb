#include "ui/widgets/figure_table.h"

#include "ui/widgets/figure_delegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSortFilterProxyModel>

#include <algorithm>
#include <numeric>
#include <utility>

namespace stoker {
namespace {

FigureCell figureCellAt(const QModelIndex& index) {
    return index.data(FigureModel::cellRole).value<FigureCell>();
}

} // namespace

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
    setFocusPolicy(Qt::TabFocus);
    setTabKeyNavigation(false);
    setAutoScroll(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();

    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setTextElideMode(Qt::ElideRight);
    header->setSectionsClickable(false);
    header->setMinimumSectionSize(4 * gridStep);
    header->setFixedHeight(3 * gridStep + 2);
    stretchColumns();
}

void FigureTable::stretchColumns() {
    QHeaderView* header = horizontalHeader();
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
        fitColumns();
    });
}

void FigureTable::setColumns(std::vector<FigureColumn> columns) {
    figures_->setColumns(std::move(columns));
    contentWidths_.clear();
    stretchColumns();
}

void FigureTable::setRows(std::vector<FigureRow> rows) {
    figures_->setRows(std::move(rows));
    fitColumns();
}

void FigureTable::fitColumns() {
    const QStyleOptionViewItem option;
    contentWidths_.assign(figures_->columns().size(), 0);
    for (int column = 0; column < sorted_->columnCount(); ++column) {
        const FigureColumn& declared = figures_->columns().at(column);
        if (declared.stretches) {
            continue;
        }
        int width = 0;
        bool blank = true;
        for (int row = 0; row < sorted_->rowCount(); ++row) {
            const QModelIndex index = sorted_->index(row, column);
            width = std::max(width, itemDelegate()->sizeHint(option, index).width());
            blank = blank && index.data().toString().isEmpty();
        }
        if (!blank || declared.dropOrder == 0) {
            const QString title = figures_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
            const int titleWidth =
                QFontMetrics(fontOf(TextStyle::Small)).horizontalAdvance(title) + 2 * gridStep + 2;
            contentWidths_.at(column) =
                std::max({width, titleWidth, horizontalHeader()->minimumSectionSize()});
        }
    }
    fitRows();
}

/// The header shares out the spare width only later, so it is worked out here.
int FigureTable::shareOutWidth() {
    constexpr int leastStretch = 20 * gridStep;
    const std::vector<FigureColumn>& columns = figures_->columns();
    const int sharers =
        std::max(1, static_cast<int>(std::ranges::count(columns, true, &FigureColumn::stretches)));
    std::vector<int> widths = contentWidths_;
    widths.resize(columns.size());
    const auto share = [&] { return (width() - std::reduce(widths.begin(), widths.end())) / sharers; };
    for (int order = 1; std::cmp_less_equal(order, columns.size()) && share() < leastStretch; ++order) {
        if (const auto next = std::ranges::find(columns, order, &FigureColumn::dropOrder);
            next != columns.end()) {
            widths.at(next - columns.begin()) = 0;
        }
    }
    for (int column = 0; std::cmp_less(column, columns.size()); ++column) {
        if (columns.at(column).dropOrder > 0) {
            setColumnHidden(column, widths.at(column) == 0);
        }
        if (widths.at(column) > 0) {
            setColumnWidth(column, widths.at(column));
        }
    }
    return share();
}

void FigureTable::fitRows() {
    const int stretched = shareOutWidth();
    for (int row = 0; row < sorted_->rowCount(); ++row) {
        int height = 0;
        for (int column = 0; column < sorted_->columnCount(); ++column) {
            if (!isColumnHidden(column)) {
                const int room = figures_->columns().at(column).stretches ? stretched : columnWidth(column);
                height = std::max(height, FigureDelegate::heightFor(sorted_->index(row, column), room));
            }
        }
        setRowHeight(row, height);
    }
    setFixedHeight(horizontalHeader()->height() + verticalHeader()->length());
}

void FigureTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fitRows();
    }
}

void FigureTable::markRow(const QString& id) {
    const QScopedValueRollback guard(marking_, true);
    for (int row = 0; row < sorted_->rowCount(); ++row) {
        if (sorted_->index(row, 0).data(FigureModel::idRole) == id) {
            setCurrentIndex(sorted_->index(row, isColumnHidden(currentColumn_) ? 0 : currentColumn_));
        }
    }
}

void FigureTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!marking_ && current.isValid()) {
        currentColumn_ = current.column();
        emit rowPicked(current.data(FigureModel::idRole).toString());
    }
}

bool FigureTable::tick(const QModelIndex& index) {
    const bool hasBox = figureCellAt(index).ticked.has_value();
    if (hasBox) {
        emit rowTicked(index.data(FigureModel::idRole).toString());
    }
    return hasBox;
}

void FigureTable::askWhy(const QModelIndex& index) {
    if (const FigureCell::Subject subject = figureCellAt(index).explains; !subject.optionId.isEmpty()) {
        emit whyAsked(subject.optionId, subject.figure);
    }
}

void FigureTable::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !tick(indexAt(event->pos()))) {
        QTableView::mousePressEvent(event);
    }
}

void FigureTable::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!tick(indexAt(event->pos()))) {
        askWhy(indexAt(event->pos()));
    }
}

void FigureTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        askWhy(currentIndex());
    } else if (event->key() != Qt::Key_Space ||
               !tick(currentIndex().siblingAtColumn(sorted_->columnCount() - 1))) {
        QTableView::keyPressEvent(event);
    }
}

void FigureTable::contextMenuEvent(QContextMenuEvent* event) {
    const QModelIndex index =
        event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const FigureCell::Subject subject = figureCellAt(index).explains; !subject.optionId.isEmpty()) {
        menu->addAction(tr("Why?"), this,
                        [this, subject] { emit whyAsked(subject.optionId, subject.figure); });
    }
    if (QHeaderView* header = horizontalHeader(); index.isValid() && header->sectionsClickable()) {
        const int column = index.column();
        const bool rises =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
        menu->addAction(rises ? tr("Reverse the order") : tr("Sort by this column"), header, [=] {
            header->setSortIndicator(column, rises ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
    if (menu->isEmpty()) {
        delete menu;
    } else {
        menu->popup(event->globalPos());
    }
}

} // namespace stoker
