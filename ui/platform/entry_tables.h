#pragma once

#include "ui/platform/entry_edits.h"

#include <QWidget>

#include <array>

class QStackedWidget;
class QTabBar;

namespace stoker::ui {

class EntryView;
class ImportCommands;
class Label;
class LayoutBar;
class Workbench;

/// A platform's datasets, jobs, systems and lifecycle rules, one table at a time.
class EntryTables : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive it.
    EntryTables(Workbench& workbench, ImportCommands& imports);

    [[nodiscard]] QSize sizeHint() const override;

    /// Enters the cell that is being edited.
    void flush();
    void takeFocus();
    /// Shows that table, with the cursor in the new row.
    void addRow(EntryTable::Kind table);

private:
    [[nodiscard]] EntryView& view() const;
    QWidget* makeAddButton(ImportCommands& imports);
    QWidget* makeColumnsButton();
    void addScenario(const QString& path);
    void goToInput(const QString& place);
    void showTable();
    void showProblem();

    Workbench* workbench_;
    QTabBar* tabs_;
    QStackedWidget* stack_;
    LayoutBar* layouts_;
    Label* message_;
    std::array<EntryView*, 4> views_{};
};

} // namespace stoker::ui
