#include "ui/platform/entry_view.h"

#include "ui/platform/pasting.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/training/inputs/input_hints.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QStyledItemDelegate>

#include <map>

namespace stoker::ui {
namespace {

/// Offers a list where an input has one.
class EntryDelegate : public QStyledItemDelegate {
public:
    EntryDelegate(Workbench& workbench, EntryModel* entries)
        : QStyledItemDelegate(entries), workbench_(&workbench), entries_(entries) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        const std::vector<FieldChoice> choices = choicesAt(index);
        if (choices.empty()) {
            return QStyledItemDelegate::createEditor(parent, option, index);
        }
        auto* list = new QComboBox(parent);
        list->addItem(tr("Leave it to Stoker"), QString());
        for (const FieldChoice& choice : choices) {
            list->addItem(choice.label, choice.text);
        }
        list->view()->setMinimumWidth(list->sizeHint().width());
        // Picking an item is the whole edit.
        connect(list, &QComboBox::activated, list, [view = parent->parentWidget()] { view->setFocus(); });
        return list;
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override {
        QStyledItemDelegate::updateEditorGeometry(editor, option, index);
        if (qobject_cast<QComboBox*>(editor) != nullptr) {
            const int room = editor->parentWidget()->width() - editor->x();
            editor->resize(std::max(editor->width(), std::min(room, editor->sizeHint().width())),
                           editor->height());
        }
    }

    void setEditorData(QWidget* editor, const QModelIndex& index) const override {
        // A result that arrives meanwhile must not take back what has been typed.
        if (editor->property("filled").toBool()) {
            return;
        }
        editor->setProperty("filled", true);
        if (auto* list = qobject_cast<QComboBox*>(editor)) {
            list->setCurrentIndex(list->findData(index.data(Qt::EditRole).toString()));
        } else {
            QStyledItemDelegate::setEditorData(editor, index);
        }
    }

    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override {
        if (const auto* list = qobject_cast<QComboBox*>(editor); list == nullptr) {
            QStyledItemDelegate::setModelData(editor, model, index);
        } else if (list->currentIndex() >= 0) {
            model->setData(index, list->currentData(), Qt::EditRole);
        }
    }

private:
    [[nodiscard]] std::vector<FieldChoice> choicesAt(const QModelIndex& index) const {
        const Input input = entries_->inputAt(index).value();
        if (input.key != "dataset") {
            return fieldChoices(input, workbench_->referenceData());
        }
        std::vector<FieldChoice> datasets;
        for (const Values& dataset : workbench_->document().scenario().datasets) {
            if (dataset.has("id")) {
                datasets.push_back({toQt(dataset.text("id")), toQt(dataset.text("id"))});
            }
        }
        return datasets;
    }

    Workbench* workbench_;
    EntryModel* entries_;
};

} // namespace

EntryView::EntryView(Workbench& workbench, EntryTable::Kind kind, const QString& objectName)
    : workbench_(&workbench), entries_(new EntryModel(workbench, kind, this)) {
    setObjectName(objectName);
    setProperty("amounts", true);
    QTableView::setModel(entries_);
    setItemDelegate(new EntryDelegate(workbench, entries_));
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setWordWrap(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(3 * gridStep + 2);
    horizontalHeader()->setHighlightSections(false);
    connect(entries_, &EntryModel::refused, this, &EntryView::refused);
    connect(entries_, &EntryModel::modelAboutToBeReset, this,
            [this] { cursor_ = {currentIndex().column(), currentIndex().row()}; });
    connect(entries_, &EntryModel::modelReset, this, [this] {
        setCurrentIndex(entries_->index(std::min(cursor_.y(), entries_->rowCount() - 1),
                                        std::min(cursor_.x(), entries_->columnCount() - 1)));
    });
    connect(entries_, &EntryModel::dataChanged, this, &EntryView::fitColumns);
    fitColumns();
}

void EntryView::fitColumns() {
    constexpr int narrowest = 9 * gridStep;
    constexpr int widest = 32 * gridStep;
    for (int column = 0; column < entries_->columnCount(); ++column) {
        setColumnWidth(column, std::clamp(std::max(sizeHintForColumn(column) + gridStep,
                                                   horizontalHeader()->sectionSizeHint(column)),
                                          narrowest, widest));
    }
}

void EntryView::apply(const Result<Scenario>& edited, const QString& description) {
    if (edited) {
        workbench_->document().edit(*edited, description);
    } else {
        emit refused(tr("Nothing has changed. %1").arg(toQt(edited.error().text())));
    }
}

void EntryView::flush() {
    if (QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr) {
        commitData(editor);
        closeEditor(editor, QAbstractItemDelegate::NoHint);
    }
}

void EntryView::addRow() {
    apply(entries_->table().withRow(workbench_->document().scenario()), tr("add a row"));
    // setCurrentIndex would add to the selection while a shortcut's Ctrl is held.
    selectionModel()->setCurrentIndex(entries_->index(entries_->rowCount() - 1, 0),
                                      QItemSelectionModel::ClearAndSelect);
    setFocus();
}

void EntryView::removeRows() {
    std::set<int, std::greater<>> rows;
    for (const QModelIndex& index : selectedIndexes()) {
        rows.insert(index.row());
    }
    Scenario edited = workbench_->document().scenario();
    for (const int row : rows) {
        edited = entries_->table().withoutRow(std::move(edited), row);
    }
    apply(edited, rows.size() > 1 ? tr("remove rows") : tr("remove a row"));
}

void EntryView::clearCells() {
    Scenario edited = workbench_->document().scenario();
    for (const QModelIndex& index : selectedIndexes()) {
        edited = entries_->table().withCell(std::move(edited), index.row(),
                                            entries_->keys().at(index.column()), std::nullopt);
    }
    apply(edited, tr("clear cells"));
}

void EntryView::copy() {
    std::map<int, std::map<int, QString>> rows;
    for (const QModelIndex& index : selectedIndexes()) {
        const auto input = entries_->inputAt(index);
        const Value* value =
            input ? entries_->table().rowsIn(workbench_->document().scenario())[index.row()].find(input->key)
                  : nullptr;
        const QString text = value != nullptr ? toQt(inputText(*input, *value)).simplified() : QString();
        // A spreadsheet would run such text as a formula.
        rows[index.row()][index.column()] =
            !text.isEmpty() && QStringLiteral("=+-@").contains(text.front()) ? ' ' + text : text;
    }
    QStringList lines;
    for (const auto& [row, cells] : rows) {
        QStringList texts;
        for (const auto& [column, text] : cells) {
            texts << text;
        }
        lines << texts.join('\t');
    }
    QGuiApplication::clipboard()->setText(lines.join('\n'));
}

void EntryView::paste() {
    const bool hasCursor = currentIndex().isValid();
    apply(withPasted(workbench_->document().scenario(), entries_->table(),
                     QGuiApplication::clipboard()->text().toStdString(),
                     hasCursor ? currentIndex().row() : entries_->rowCount(),
                     std::span(entries_->keys()).subspan(hasCursor ? currentIndex().column() : 0)),
          tr("paste"));
}

void EntryView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::Paste)) {
        paste();
    } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
        clearCells();
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && state() != EditingState) {
        edit(currentIndex());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace stoker::ui
