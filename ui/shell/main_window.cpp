#include "ui/shell/main_window.h"

#include "ui/audit/audit_window.h"
#include "ui/platform/entry_tables.h"
#include "ui/shell/drop_zone.h"
#include "ui/shell/file_notices.h"
#include "ui/shell/help_window.h"
#include "ui/shell/menus.h"
#include "ui/shell/result_pane.h"
#include "ui/shell/status_line.h"
#include "ui/shell/top_bar.h"
#include "ui/shell/welcome.h"
#include "ui/theme/settings.h"
#include "ui/training/inputs/input_pane.h"
#include "ui/training/inputs/layout_dialog.h"
#include "ui/widgets/page_parts.h"
#include "ui/widgets/tab_order.h"

#include <QCloseEvent>
#include <QGridLayout>
#include <QLineEdit>
#include <QScreen>
#include <QSplitter>

namespace stoker::ui {

MainWindow::MainWindow(pricing::ReferenceData referenceData)
    : workbench_(std::move(referenceData)), files_(workbench_.document(), desktopDialogs(this)),
      imports_(workbench_, this), reports_(workbench_, this), topBar_(new TopBar),
      notices_(new FileNotices(workbench_.document(), files_)),
      inputs_(new InputPane(workbench_, DocumentKind::Training)), results_(new ResultPane(workbench_)) {
    setMenuWidget(topBar_);
    new Menus(*this, *topBar_);
    setCentralWidget(makePanes());
    setStatusBar(new StatusLine(workbench_, inputs_->parentWidget()));
    takeDrops();
    results_->setFocus();

    Document* document = &workbench_.document();
    connect(document, &Document::changed, this, &MainWindow::showTitle);
    connect(document, &Document::replaced, this, &MainWindow::followKind);
    connect(document, &Document::saved, this, &MainWindow::showTitle);
    connect(&document->history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&workbench_, &Workbench::layoutEditWanted, this,
            [this](std::size_t index) { LayoutDialog::edit(workbench_, index, this); });
    connect(inputs_, &InputPane::importWanted, this, [this] { imports_.importFile(); });
    connect(&reports_, &ReportCommands::aboutToRun, this, [this] { flush(); });

    if (!restoreGeometry(windowSettings().value("geometry").toByteArray())) {
        // The frame and the title bar come on top, and their size is unknown until the window is shown.
        constexpr QMargins frame(8, 48, 8, 8);
        resize(QSize(1440, 900).boundedTo(screen()->availableSize().shrunkBy(frame)));
    }
}

MainWindow::~MainWindow() {
    // The parts use the workbench, which as a member would go before them.
    workbench_.document().history().disconnect();
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete takeCentralWidget();
}

QWidget* MainWindow::makePanes() {
    auto* banners = new QVBoxLayout;
    welcome_ = new Welcome(workbench_.document(), *this); // It offers the menus' actions.
    banners->addWidget(welcome_);
    banners->addWidget(notices_);
    banners->addWidget(reports_.makeBanner());
    auto* panes = new QWidget;
    auto* grid = new QGridLayout(panes);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(makeColumn({inputs_}), 0, 0, 2, 1);
    grid->addLayout(banners, 0, 1);
    splitter_ = new QSplitter(Qt::Vertical);
    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(results_);
    grid->addWidget(splitter_, 1, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
    return panes;
}

void MainWindow::followKind() {
    const DocumentKind kind = workbench_.document().scenario().kind;
    if (kind == inputs_->kind()) {
        return;
    }
    inputsByKind_[inputs_->kind()] = inputs_;
    // Made only now, so that a window for a training job opens no slower.
    InputPane*& wanted = inputsByKind_[kind];
    if (wanted == nullptr) {
        wanted = new InputPane(workbench_, kind);
        inputs_->parentWidget()->layout()->addWidget(wanted);
        for (auto* field : wanted->findChildren<QLineEdit*>()) {
            field->setAcceptDrops(false);
        }
        connect(wanted, &InputPane::importWanted, this, [this] { imports_.importFile(); });
    }
    if (tables_ == nullptr && kind == DocumentKind::Platform) {
        tables_ = new EntryTables(workbench_, imports_);
        splitter_->addWidget(tables_);
        splitter_->setStretchFactor(0, 1);
        splitter_->setSizes({height(), tables_->sizeHint().height()});
    }
    // Qt would hand the focus of what is hidden to the top bar.
    const QWidget* focused = focusWidget();
    if (inputs_->isAncestorOf(focused) || (tables_ != nullptr && tables_->isAncestorOf(focused))) {
        wanted->takeFocus();
    }
    wanted->setHidden(inputs_->isHidden());
    std::exchange(inputs_, wanted)->hide();
    if (tables_ != nullptr) {
        tables_->setVisible(kind == DocumentKind::Platform);
    }
}

void MainWindow::takeDrops() {
    auto* zone = new DropZone(centralWidget());
    connect(zone, &DropZone::scenarioDropped, this, [this](const QString& path) {
        flush();
        files_.open(path);
    });
    connect(zone, &DropZone::dataDropped, this, [this](const QString& path) { imports_.importPath(path); });
    connect(zone, &DropZone::exportsDropped, this,
            [this](const QStringList& paths) { openAudit().addPaths(paths); });
}

AuditWindow& MainWindow::openAudit() {
    auto* window = new AuditWindow(workbench_.referenceData(), this);
    connect(window, &AuditWindow::planAsked, this, [this, window](const Scenario& platform) {
        flush();
        if (files_.settleUnsavedChanges()) {
            workbench_.document().replace(platform);
            window->close();
        }
    });
    connect(window, &AuditWindow::helpAsked, this, [window] { HelpWindow::showPage("audit.md", window); });
    window->show();
    return *window;
}

void MainWindow::flush() {
    inputs_->flush();
    if (tables_ != nullptr) {
        tables_->flush();
    }
}

/// Pages make their controls as results arrive, and Qt would put those last.
bool MainWindow::focusNextPrevChild(bool next) {
    tabInReadingOrder(centralWidget());
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::greet() {
    welcome_->greet();
}

void MainWindow::offerRecovery() {
    notices_->offerRecovery();
}

void MainWindow::showTitle() {
    const Document& document = workbench_.document();
    topBar_->showTitle(document.title(), document.isModified());
    setWindowTitle(document.title().replace("[*]", "[*][*]") + "[*] – Stoker");
    setWindowFilePath(document.path());
    setWindowModified(document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    flush();
    event->setAccepted(files_.settleUnsavedChanges());
    if (event->isAccepted()) {
        notices_->recovery().forget();
        windowSettings().setValue("geometry", saveGeometry());
    }
}

} // namespace stoker::ui
