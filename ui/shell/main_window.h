#pragma once

#include "ui/report/report_commands.h"
#include "ui/shell/file_commands.h"
#include "ui/state/workbench.h"
#include "ui/training/import/import_commands.h"

#include <QMainWindow>

class QSplitter;

namespace stoker::ui {

class AuditWindow;
class EntryTables;
class FileNotices;
class InputPane;
class ResultPane;
class TopBar;
class Welcome;

/// The top bar, the inputs, the results and the status line. It starts with no scenario: open one through
/// `files()`.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(pricing::ReferenceData referenceData);
    ~MainWindow() override;

    [[nodiscard]] Workbench& workbench() { return workbench_; }
    [[nodiscard]] FileCommands& files() { return files_; }
    [[nodiscard]] ImportCommands& imports() { return imports_; }
    [[nodiscard]] ReportCommands& reports() { return reports_; }
    [[nodiscard]] InputPane& inputs() { return *inputs_; }
    [[nodiscard]] ResultPane& results() { return *results_; }

    /// Null until a platform has been opened.
    [[nodiscard]] EntryTables* tables() { return tables_; }
    /// Enters what is still being typed.
    void flush();

    /// Opens a window for an audit, which has no files yet.
    AuditWindow& openAudit();

    /// Shows a banner if a window that died has left unsaved work.
    void offerRecovery();
    /// Shows the ways to begin, above the starting example.
    void greet();

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QWidget* makePanes();
    void followKind();
    void takeDrops();
    void showTitle();

    Workbench workbench_;
    FileCommands files_;
    ImportCommands imports_;
    ReportCommands reports_;
    TopBar* topBar_;
    FileNotices* notices_;
    InputPane* inputs_; ///< That of the document's kind.
    std::map<DocumentKind, InputPane*> inputsByKind_;
    ResultPane* results_;
    QSplitter* splitter_ = nullptr;
    EntryTables* tables_ = nullptr;
    Welcome* welcome_ = nullptr;
};

} // namespace stoker::ui
