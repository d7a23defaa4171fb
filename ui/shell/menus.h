#pragma once

#include "core/scenario/scenario.h"

#include <QKeySequence>
#include <QObject>
#include <QPointer>

#include <functional>

class QAction;
class QMenu;

namespace stoker::ui {

class MainWindow;
class TopBar;

/// Every command of the window, with its shortcut. An action's object name is what tests call it.
class Menus : public QObject {
    Q_OBJECT

public:
    Menus(MainWindow& window, TopBar& bar);

private:
    void fillFile(QMenu& menu);
    void fillEdit(QMenu& menu);
    void fillView(QMenu& menu);
    void fillTools(QMenu& menu);
    void fillHelp(QMenu& menu);

    void addImports(QMenu& menu);
    void addAudits(QMenu& menu);
    void listRecentFiles(QMenu& menu);
    void addHistory(QMenu& menu);
    void addClipboard(QMenu& menu);
    void addThemes(QMenu& menu);
    void selectNeighbour(int offset);
    void openPrices();

    /// What is still being typed is entered before `run`.
    QAction* add(QMenu& menu, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                 const std::function<void()>& run);
    /// Disables the action while the results are outdated or empty.
    void needsResult(QAction* action);
    void onlyFor(DocumentKind kind, QAction* action);
    void addLayout();

    MainWindow* window_;
    TopBar* bar_;
    QPointer<QWidget> lastFocused_; ///< Outside the menus.
};

} // namespace stoker::ui
