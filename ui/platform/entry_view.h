#pragma once

#include "ui/platform/entry_model.h"

#include <QTableView>

namespace stoker::ui {

/// Edits one list as a spreadsheet would: typing replaces a cell, Delete clears cells, and cells can be
/// copied and pasted.
class EntryView : public QTableView {
    Q_OBJECT

public:
    EntryView(Workbench& workbench, EntryTable::Kind kind, const QString& objectName);

    [[nodiscard]] EntryModel& entries() const { return *entries_; }

    /// Enters the cell that is being edited.
    void flush();
    void addRow();
    /// Those that have a selected cell.
    void removeRows();

    // NOLINTNEXTLINE(readability-redundant-access-specifiers): the Edit menu calls these by name
public slots:
    void copy();
    void paste();

signals:
    /// An edit changed nothing.
    void refused(const QString& why);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void clearCells();
    void fitColumns();
    void apply(const Result<Scenario>& edited, const QString& description);

    Workbench* workbench_;
    EntryModel* entries_;
    QPoint cursor_; ///< Column and row, while the table changes its shape.
};

} // namespace stoker::ui
