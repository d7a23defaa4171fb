#pragma once

#include "ui/file_commands.h"
#include "ui/state/workbench.h"

#include <QMainWindow>

class QMenu;
class QToolBar;

namespace stoker {

class InputPane;
class Label;
class ResultPane;

/// The top bar, the inputs, the results and the status bar. It starts with no scenario: open one through
/// `files()`.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Knowledge knowledge);
    ~MainWindow() override;

    [[nodiscard]] Workbench& workbench() { return workbench_; }
    [[nodiscard]] FileCommands& files() { return files_; }
    [[nodiscard]] ResultPane& results() { return *results_; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void buildTopBar();
    /// Adds a button to the top bar. What is still being typed is entered before `run`.
    QAction* addCommand(const QString& name, const QString& text, QKeySequence::StandardKey keys,
                        const std::function<void()>& run);
    QMenu* addMenu(const QString& name, const QString& text);
    void addExamples();
    void addHistory();
    void addThemes();

    void openPrices();
    void showTitle();
    void showStatus();

    Workbench workbench_;
    FileCommands files_;
    QToolBar* topBar_;
    InputPane* inputs_;
    ResultPane* results_;
    Label* title_;
    Label* prices_;
    Label* progress_;
};

} // namespace stoker
