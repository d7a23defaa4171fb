#include "ui/platform/entry_model.h"

#include "ui/platform/pasting.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/training/inputs/input_hints.h"

#include <QFont>

#include <algorithm>

namespace stoker::ui {

EntryModel::EntryModel(Workbench& workbench, EntryTable::Kind kind, QObject* parent)
    : QAbstractTableModel(parent), workbench_(&workbench), table_(kind) {
    std::ranges::copy(table_.usualKeys(), std::inserter(chosen_, chosen_.end()));
    connect(&workbench.document(), &Document::changed, this, &EntryModel::follow);
    connect(&workbench, &Workbench::statusChanged, this, &EntryModel::repaintCells);
    follow();
}

void EntryModel::showLayout(std::size_t layout) {
    table_ = EntryTable(table_.kind(), layout);
    follow();
}

bool EntryModel::hasValues(std::string_view key) const {
    return std::ranges::any_of(table_.rowsIn(workbench_->document().scenario()),
                               [key](const Values& row) { return row.has(key); });
}

void EntryModel::showColumn(std::string_view key, bool shown) {
    chosen_.erase(key);
    if (shown) {
        chosen_.insert(key);
    }
    follow();
}

void EntryModel::follow() {
    const std::span<const Values> rows = table_.rowsIn(workbench_->document().scenario());
    std::vector<std::string_view> keys;
    for (const Input& input : table_.columns()) {
        // A column stays once it has been used, or clearing its last cell would take it from under the
        // cursor.
        if (hasValues(input.key)) {
            chosen_.insert(input.key);
        }
        if (chosen_.contains(input.key)) {
            keys.push_back(input.key);
        }
    }
    const bool isReshaped = keys != keys_ || rows.size() != rows_.size();
    if (isReshaped) {
        beginResetModel();
    }
    keys_ = std::move(keys);
    rows_.assign(rows.begin(), rows.end());
    if (isReshaped) {
        endResetModel();
    }
    repaintCells();
}

void EntryModel::repaintCells() {
    const auto problem = workbench_->problem();
    faulty_ = problem ? indexOf(problem->place) : QModelIndex();
    if (rowCount() > 0 && columnCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1),
                         {Qt::DisplayRole, Qt::BackgroundRole});
    }
}

std::optional<Input> EntryModel::inputAt(const QModelIndex& index) const {
    return index.isValid() ? table_.inputFor(rows_.at(index.row()), keys_.at(index.column())) : std::nullopt;
}

QModelIndex EntryModel::indexOf(std::string_view place) const {
    const std::string dotted = std::string(place) + '.';
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (const std::string own = table_.placeOf(row); dotted.starts_with(own)) {
            const auto key = std::ranges::find_if(keys_, [&](std::string_view each) {
                return dotted.substr(own.size()).starts_with(std::string(each) + '.');
            });
            return index(static_cast<int>(row),
                         key != keys_.end() ? static_cast<int>(key - keys_.begin()) : 0);
        }
    }
    return {};
}

int EntryModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int EntryModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(keys_.size());
}

QVariant EntryModel::assumedData(const QModelIndex& index, const Input& input, int role) const {
    if (role == Qt::ForegroundRole) {
        return colours().muted;
    }
    if (role == Qt::FontRole) {
        QFont italic = fontOf(TextStyle::Body);
        italic.setItalic(true);
        return italic;
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    const auto advice = workbench_->anyAdvice();
    const Placeholder assumed = placeholderAmong(
        input, advice ? std::span(AnyAdvice(*advice).assumptions()) : std::span<const Assumption>(),
        table_.placeOf(index.row()));
    if (!assumed.value) {
        return role == Qt::ToolTipRole ? plainToolTip(inputHelp(input)) : QString();
    }
    return role == Qt::DisplayRole
               ? assumed.text
               : plainToolTip(tr("Assumed: %1. %2").arg(assumed.text, assumed.why).trimmed());
}

QVariant EntryModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && index == faulty_ && workbench_->problem() &&
        (role == Qt::BackgroundRole || role == Qt::ToolTipRole)) {
        return role == Qt::BackgroundRole ? QVariant(tintOf(report::Tone::Bad))
                                          : plainToolTip(problemText(*workbench_->problem()));
    }
    const auto input = inputAt(index);
    if (!input) {
        return role == Qt::BackgroundRole && index.isValid() ? colours().inset : QVariant();
    }
    const Value* value = rows_.at(index.row()).find(input->key);
    if (value == nullptr) {
        return assumedData(index, *input, role);
    }
    if (role == Qt::DisplayRole && (input->kind == InputKind::Flag || input->kind == InputKind::Choice)) {
        return readableValue(*input, *value);
    }
    return role == Qt::DisplayRole || role == Qt::EditRole ? fieldText(*input, *value) : QVariant();
}

QVariant EntryModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount()) {
        return {};
    }
    const Input& input = *findInput(table_.columns(), keys_.at(section));
    if (role == Qt::TextAlignmentRole) {
        return QVariant::fromValue(Qt::AlignLeft | Qt::AlignVCenter);
    }
    if (role == Qt::ToolTipRole) {
        return plainToolTip(inputHelp(input));
    }
    return role == Qt::DisplayRole ? translatedInputText(columnTitle(input)) : QVariant();
}

Qt::ItemFlags EntryModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index) | (inputAt(index) ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool EntryModel::setData(const QModelIndex& index, const QVariant& text, int role) {
    const auto input = inputAt(index);
    if (!input || role != Qt::EditRole) {
        return false;
    }
    // Unchanged text may be a summary, which cannot be read back.
    if (text.toString() == data(index, Qt::EditRole).toString()) {
        return true;
    }
    const auto value = parseCell(*input, withShownUnit(*input, text.toString()));
    if (!value) {
        emit refused(
            tr("“%1” was not entered under %2. %3")
                .arg(text.toString().left(60), toQt(columnTitle(*input)), problemText(value.error())));
        return false;
    }
    Document& document = workbench_->document();
    document.edit(table_.withCell(document.scenario(), index.row(), input->key, *value),
                  tr("change “%1”").arg(inputLabel(*input)));
    return true;
}

} // namespace stoker::ui
