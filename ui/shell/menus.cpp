#include "ui/shell/menus.h"

#include "core/scenario/examples.h"
#include "ui/audit/audit_window.h"
#include "ui/platform/entry_tables.h"
#include "ui/prices/prices_window.h"
#include "ui/serving/dialogs.h"
#include "ui/shell/about.h"
#include "ui/shell/help_window.h"
#include "ui/shell/main_window.h"
#include "ui/shell/result_pane.h"
#include "ui/shell/top_bar.h"
#include "ui/state/recent_files.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/training/import/calibration_dialog.h"
#include "ui/training/inputs/file_size_dialog.h"
#include "ui/training/inputs/input_pane.h"
#include "ui/training/inputs/layout_dialog.h"

#include <QActionGroup>
#include <QApplication>
#include <QDir>
#include <QMenuBar>
#include <QTabBar>
#include <QToolButton>

namespace stoker::ui {
namespace {

/// The platform's keys for a command, or `otherwise` where it has none.
QList<QKeySequence> usualKeys(QKeySequence::StandardKey command, const QKeySequence& otherwise = {}) {
    QList<QKeySequence> keys = QKeySequence::keyBindings(command);
    if (!otherwise.isEmpty() && !keys.contains(otherwise)) {
        keys << otherwise;
    }
    return keys;
}

QMenu& addSubmenu(QMenu& menu, const QString& name, const QString& text) {
    QMenu* submenu = menu.addMenu(text);
    submenu->setObjectName(name);
    submenu->setToolTipsVisible(true);
    return *submenu;
}

} // namespace

Menus::Menus(MainWindow& window, TopBar& bar) : QObject(&bar), window_(&window), bar_(&bar) {
    fillFile(*bar.menus().addMenu(tr("&File")));
    fillEdit(*bar.menus().addMenu(tr("&Edit")));
    fillView(*bar.menus().addMenu(tr("&View")));
    fillTools(*bar.menus().addMenu(tr("&Tools")));
    fillHelp(*bar.menus().addMenu(tr("&Help")));

    auto* exportButton = new QToolButton;
    exportButton->setObjectName("exportButton");
    exportButton->setDefaultAction(window.reports().exportReport());
    bar.addButton(exportButton);
}

QAction* Menus::add(QMenu& menu, const QString& name, const QString& text, const QList<QKeySequence>& keys,
                    const std::function<void()>& run) {
    QAction* action = menu.addAction(text, this, [this, run] {
        window_->flush();
        run();
    });
    action->setObjectName(name);
    action->setShortcuts(keys);
    return action;
}

void Menus::needsResult(QAction* action) {
    const Workbench* workbench = &window_->workbench();
    action->setEnabled(false);
    connect(workbench, &Workbench::statusChanged, action, [workbench, action] {
        action->setEnabled(workbench->isCurrent() && workbench->selected() != nullptr &&
                           workbench->document().scenario().kind != DocumentKind::Platform);
    });
}

void Menus::onlyFor(DocumentKind kind, QAction* action) {
    const Document* document = &window_->workbench().document();
    action->setEnabled(document->scenario().kind == kind);
    connect(document, &Document::replaced, action,
            [=] { action->setEnabled(document->scenario().kind == kind); });
}

void Menus::addAudits(QMenu& menu) {
    QMenu& audits = addSubmenu(menu, "audits", tr("A&udit an estate"));
    add(audits, "auditFolder", tr("A &folder of exports…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A}, [this] {
        if (const QString folder = window_->imports().chooseFolder(); !folder.isEmpty()) {
            window_->openAudit().addPaths({folder});
        }
    })->setToolTip(tr("What is wrong with the storage that runs today?"));
    add(audits, "auditSynthetic", tr("A &synthetic estate"), {}, [this] {
        window_->openAudit().showSyntheticEstate();
    })->setToolTip(tr("A made-up estate that shows what an audit finds."));
}

void Menus::fillFile(QMenu& menu) {
    FileCommands* files = &window_->files();
    QMenu& kinds = addSubmenu(menu, "kinds", tr("&New"));
    add(kinds, "new", tr("Feed a &job"), usualKeys(QKeySequence::New), [files] {
        files->startNew();
    })->setToolTip(tr("What should feed one job?"));
    add(kinds, "newPlatform", tr("Plan a &cluster"), {Qt::CTRL | Qt::SHIFT | Qt::Key_N}, [files] {
        files->startNew(DocumentKind::Platform);
    })->setToolTip(tr("What should a shared cluster have, month by month?"));
    add(kinds, "newServing", tr("Serve a &model"), {Qt::CTRL | Qt::SHIFT | Qt::Key_M}, [files] {
        files->startNew(DocumentKind::Serving);
    })->setToolTip(tr("Where should a model’s weights and its online features live?"));
    add(menu, "open", tr("&Open…"), usualKeys(QKeySequence::Open), [files] { files->open(); });
    QMenu* recent = &addSubmenu(menu, "recentFiles", tr("Open &recent"));
    QMenu& examplesMenu = addSubmenu(menu, "examples", tr("Open an e&xample"));
    DocumentKind kind = examples().front().kind;
    for (const Example& example : examples()) {
        if (std::exchange(kind, example.kind) != example.kind) {
            examplesMenu.addSeparator();
        }
        add(examplesMenu, "example." + toQt(example.id), plainMenuText(toQt(example.name)), {},
            [files, &example] { files->openExample(example); })
            ->setToolTip(plainToolTip(toQt(example.description)));
    }
    menu.addSeparator();
    add(menu, "save", tr("&Save"), usualKeys(QKeySequence::Save), [files] { files->save(); });
    add(menu, "saveAs", tr("Save &as…"), usualKeys(QKeySequence::SaveAs, Qt::CTRL | Qt::SHIFT | Qt::Key_S),
        [files] { files->saveAs(); });
    QAction* reload = add(menu, "reload", tr("Reloa&d"), {}, [files] { files->reload(); });
    menu.addSeparator();
    addImports(menu);
    addAudits(menu);
    menu.addSeparator();
    menu.addAction(window_->reports().exportReport());
    menu.addSeparator();
    add(menu, "quit", tr("&Quit"),
        usualKeys(QKeySequence::Quit, Qt::CTRL | Qt::Key_Q) + usualKeys(QKeySequence::Close),
        [this] { window_->close(); })
        ->setMenuRole(QAction::QuitRole);

    // Another window may have changed the list.
    connect(&menu, &QMenu::aboutToShow, this, [this, recent, reload] {
        listRecentFiles(*recent);
        reload->setEnabled(!window_->workbench().document().path().isEmpty());
    });
}

void Menus::addImports(QMenu& menu) {
    ImportCommands* imports = &window_->imports();
    add(menu, "importListing", tr("&Import a listing…"), {Qt::CTRL | Qt::Key_I},
        [imports] { imports->importFile(); });
    add(menu, "importWorkload", tr("Import a &workload…"), {}, [imports] { imports->importFile(); });
    add(menu, "scanFolder", tr("Scan a &folder…"), {}, [imports] { imports->scanFolder(); });
    add(menu, "showListingHelp", tr("&How to make a listing…"), {},
        [imports] { imports->showListingHelp(); });
}

void Menus::listRecentFiles(QMenu& menu) {
    menu.clear();
    const QStringList paths = recentFiles();
    menu.setEnabled(!paths.isEmpty());
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QFileInfo file(paths[index]);
        const QString folder = menu.fontMetrics().elidedText(QDir::toNativeSeparators(file.path()),
                                                             Qt::ElideMiddle, 36 * gridStep);
        add(menu, QStringLiteral("recent%1").arg(index), plainMenuText(file.fileName() + '\t' + folder), {},
            [this, path = paths[index]] { window_->files().open(path); });
    }
    menu.addSeparator();
    add(menu, "clearRecent", tr("&Clear the list"), {}, forgetRecentFiles);
}

void Menus::fillEdit(QMenu& menu) {
    Workbench* workbench = &window_->workbench();
    addHistory(menu);
    menu.addSeparator();
    addClipboard(menu);
    menu.addSeparator();
    onlyFor(DocumentKind::Training, add(menu, "describeFileSizes", tr("&File sizes…"), {},
                                        [this, workbench] { FileSizeDialog::openFor(*workbench, window_); }));
    add(menu, "addLayout", tr("Add a &layout…"), {Qt::CTRL | Qt::Key_L}, [this] { addLayout(); });
    onlyFor(DocumentKind::Platform, add(menu, "addDataset", tr("Add a &dataset"), {Qt::CTRL | Qt::Key_D},
                                        [this] { window_->tables()->addRow(EntryTable::Kind::Datasets); }));
    onlyFor(DocumentKind::Platform, add(menu, "addJob", tr("Add a &job"), {Qt::CTRL | Qt::Key_J},
                                        [this] { window_->tables()->addRow(EntryTable::Kind::Jobs); }));
}

void Menus::addLayout() {
    Workbench& workbench = window_->workbench();
    const Scenario& scenario = workbench.document().scenario();
    if (scenario.kind == DocumentKind::Platform) {
        window_->tables()->addRow(EntryTable::Kind::Systems);
    } else if (scenario.kind == DocumentKind::Serving) {
        editServingLayout(workbench, scenario.servingLayouts.size(), window_);
    } else {
        LayoutDialog::add(workbench, window_);
    }
}

void Menus::addHistory(QMenu& menu) {
    QUndoStack* history = &window_->workbench().document().history();
    QAction* undo = add(menu, "undo", {}, usualKeys(QKeySequence::Undo), [history] { history->undo(); });
    QAction* redo = add(menu, "redo", {}, usualKeys(QKeySequence::Redo, Qt::CTRL | Qt::Key_Y),
                        [history] { history->redo(); });
    const auto follow = [=] {
        undo->setEnabled(history->canUndo());
        undo->setText(history->canUndo() ? tr("&Undo: %1").arg(plainMenuText(history->undoText()))
                                         : tr("&Undo"));
        redo->setEnabled(history->canRedo());
        redo->setText(history->canRedo() ? tr("&Redo: %1").arg(plainMenuText(history->redoText()))
                                         : tr("&Redo"));
    };
    connect(history, &QUndoStack::indexChanged, this, follow);
    follow();
}

void Menus::addClipboard(QMenu& menu) {
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget* /*before*/, QWidget* focused) {
        if (focused != nullptr && focused->window() == window_ && !focused->inherits("QMenuBar")) {
            lastFocused_ = focused;
        }
    });
    // The keys are only shown: each control handles them itself.
    const auto addCommand = [&](const QByteArray& slot, const QString& text, QKeySequence::StandardKey keys) {
        QAction* action =
            add(menu, slot, text + '\t' + QKeySequence(keys).toString(QKeySequence::NativeText), {},
                [this, slot] { QMetaObject::invokeMethod(lastFocused_, slot.constData()); });
        connect(&menu, &QMenu::aboutToShow, action, [this, action, slot] {
            action->setEnabled(lastFocused_ && lastFocused_->metaObject()->indexOfSlot(slot + "()") >= 0);
        });
    };
    addCommand("cut", tr("Cu&t"), QKeySequence::Cut);
    addCommand("copy", tr("&Copy"), QKeySequence::Copy);
    addCommand("paste", tr("&Paste"), QKeySequence::Paste);
}

void Menus::fillView(QMenu& menu) {
    auto* tabs = window_->results().findChild<QTabBar*>("tabs");
    auto* group = new QActionGroup(&menu);
    for (const QString& id : window_->results().tabIds()) {
        const int index = static_cast<int>(group->actions().size());
        QAction* action = add(menu, "view." + id, tabs->tabText(index),
                              {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index)},
                              [this, id] { window_->results().showTab(id); });
        group->addAction(action)->setCheckable(true);
    }
    connect(&menu, &QMenu::aboutToShow, this, [tabs, group] {
        for (int index = 0; index < tabs->count(); ++index) {
            group->actions().at(index)->setText(tabs->tabText(index));
        }
        group->actions().at(tabs->currentIndex())->setChecked(true);
    });
    menu.addSeparator();
    add(menu, "nextOption", tr("&Next option"), {Qt::CTRL | Qt::Key_Down}, [this] { selectNeighbour(1); });
    add(menu, "previousOption", tr("&Previous option"), {Qt::CTRL | Qt::Key_Up},
        [this] { selectNeighbour(-1); });
    QAction* inputsShown = add(menu, "showInputs", tr("&Inputs"), {Qt::Key_F9},
                               [this] { window_->inputs().setVisible(window_->inputs().isHidden()); });
    inputsShown->setCheckable(true);
    connect(&menu, &QMenu::aboutToShow, this,
            [this, inputsShown] { inputsShown->setChecked(!window_->inputs().isHidden()); });
    add(menu, "otherPane", tr("&Switch between inputs and results"), {Qt::Key_F6}, [this, tabs] {
        InputPane& inputs = window_->inputs();
        EntryTables* tables = window_->tables();
        if (inputs.isAncestorOf(lastFocused_)) {
            tabs->setFocus(Qt::TabFocusReason);
        } else if (tables != nullptr && tables->isVisible() && !tables->isAncestorOf(lastFocused_)) {
            tables->takeFocus();
        } else {
            inputs.takeFocus();
        }
    });
    menu.addSeparator();
    addThemes(addSubmenu(menu, "themes", tr("&Theme")));
    add(menu, "fullScreen", tr("&Full screen"), usualKeys(QKeySequence::FullScreen, Qt::Key_F11),
        [this] { window_->setWindowState(window_->windowState() ^ Qt::WindowFullScreen); });
}

void Menus::selectNeighbour(int offset) {
    Workbench& workbench = window_->workbench();
    if (const CommonOption* selected = workbench.selected()) {
        const std::vector<const CommonOption*> options = AnyAdvice(*workbench.anyAdvice()).options();
        const std::ptrdiff_t index = std::ranges::find(options, selected) - options.begin() + offset;
        if (index >= 0 && index < std::ssize(options)) {
            workbench.selectOption(toQt(options.at(index)->id));
        }
    }
}

void Menus::addThemes(QMenu& menu) {
    auto* group = new QActionGroup(&menu);
    for (const auto& choice : {std::pair(Theme::System, tr("&As the desktop")),
                               std::pair(Theme::Light, tr("&Light")), std::pair(Theme::Dark, tr("&Dark"))}) {
        const Theme theme = choice.first;
        QAction* action = add(menu, "theme." + toQt(nameOf(theme)), choice.second, {}, [this, theme] {
            rememberTheme(theme);
            applyTheme(theme);
            window_->results().present();
        });
        group->addAction(action)->setCheckable(true);
        action->setChecked(theme == rememberedTheme());
    }
}

void Menus::fillTools(QMenu& menu) {
    needsResult(add(menu, "calibrate", tr("&Calibrate with a measurement…"), {}, [this] {
        if (window_->workbench().isCurrent()) { // Text that was still being typed may just have outdated it.
            (window_->workbench().advice() ? CalibrationDialog::openFor
                                           : calibrateServing)(window_->workbench(), window_);
        }
    }));
    auto* prices = new QToolButton;
    prices->setDefaultAction(add(menu, "prices", tr("&Prices…"), {}, [this] { openPrices(); }));
    bar_->addButton(prices);
    menu.addSeparator();
    menu.addActions(window_->reports().signOffActions());
}

void Menus::openPrices() {
    Workbench& workbench = window_->workbench();
    const auto advice = workbench.anyAdvice();
    auto* prices = new PricesWindow({.locations = pricing::PriceLocations::standard(),
                                     .today = pricing::Authorship::now().day(),
                                     .region = advice ? AnyAdvice(*advice).region() : "",
                                     .scenario = workbench.document().scenario()},
                                    window_);
    prices->setAttribute(Qt::WA_DeleteOnClose);
    connect(prices, &PricesWindow::pricesRead, &workbench, &Workbench::offerReferenceData);
    prices->open();
}

void Menus::fillHelp(QMenu& menu) {
    const auto opener = [this](const char* page) {
        return [this, page] { HelpWindow::showPage(page, window_); };
    };
    add(menu, "help.guide", tr("&Guide"), usualKeys(QKeySequence::HelpContents, Qt::Key_F1),
        opener("guide.md"));
    add(menu, "help.inputs", tr("&Input reference"), {}, opener("scenario.md"));
    add(menu, "help.keys", tr("&Keyboard"), {}, opener("window.md#keyboard"));
    menu.addSeparator();
    add(menu, "about", tr("&About Stoker"), {}, [this] {
        showAbout(window_->workbench().referenceData().prices, window_);
    })->setMenuRole(QAction::AboutRole);
}

} // namespace stoker::ui
