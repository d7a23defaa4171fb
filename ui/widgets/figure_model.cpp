#include "ui/widgets/figure_model.h"

#include "ui/text.h"

#include <utility>

namespace stoker {

FigureModel::FigureModel(std::vector<FigureColumn> columns, QObject* parent)
    : QAbstractTableModel(parent), columns_(std::move(columns)) {}

void FigureModel::setRows(std::vector<FigureRow> rows) {
    beginResetModel();
    rows_ = std::move(rows);
    for (FigureRow& row : rows_) {
        row.cells.resize(columns_.size());
    }
    endResetModel();
}

void FigureModel::setColumns(std::vector<FigureColumn> columns) {
    beginResetModel();
    columns_ = std::move(columns);
    rows_.clear();
    endResetModel();
}

void FigureModel::markSortedBy(int column, Qt::SortOrder order) {
    sortedBy_ = column;
    sortOrder_ = order;
    emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
}

int FigureModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int FigureModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant FigureModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const FigureRow& row = rows_.at(index.row());
    const FigureCell& cell = row.cells.at(index.column());
    const QString& words = cell.text.isEmpty() ? cell.pill : cell.text;
    switch (role) {
    case Qt::DisplayRole:
        return words;
    case Qt::AccessibleTextRole:
        return QStringList{cell.text, cell.pill, cell.detail}.join(' ').simplified();
    case Qt::ToolTipRole:
        return plainToolTip(cell.explains.optionId.isEmpty()
                                ? cell.toolTip
                                : (cell.toolTip + '\n' + QObject::tr("Double-click to see why.")).trimmed());
    case Qt::CheckStateRole:
        return cell.ticked ? QVariant(static_cast<int>(*cell.ticked ? Qt::Checked : Qt::Unchecked))
                           : QVariant();
    case Qt::TextAlignmentRole:
        return headerData(index.column(), Qt::Horizontal, role);
    case sortRole:
        return cell.sortValue.isNull() ? words : cell.sortValue;
    case idRole:
        return row.id;
    case cellRole:
        return QVariant::fromValue(cell);
    default:
        return {};
    }
}

QVariant FigureModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) {
        return {};
    }
    const FigureColumn& column = columns_.at(section);
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(column.alignment | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    const QString arrow = sortOrder_ == Qt::AscendingOrder ? "↑ " : "↓ ";
    return section > 0 && section == sortedBy_ ? arrow + column.title : column.title;
}

} // namespace stoker
