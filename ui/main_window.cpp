#include "ui/main_window.h"

#include "core/base/format.h"
#include "core/scenario/examples.h"
#include "ui/calibration/calibration_dialog.h"
#include "ui/inputs/input_pane.h"
#include "ui/prices/prices_window.h"
#include "ui/results/result_pane.h"
#include "ui/settings.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenu>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace stoker {

MainWindow::MainWindow(Knowledge knowledge)
    : workbench_(std::move(knowledge)), files_(workbench_.document(), desktopDialogs(this)),
      topBar_(addToolBar(tr("Commands"))), inputs_(new InputPane(workbench_)),
      results_(new ResultPane(workbench_)),
      title_(new Label({}, TextStyle::Strong, Tone::Plain, Label::Overflow::Elide)),
      prices_(new Label({}, TextStyle::Small, Tone::Muted)),
      progress_(new Label({}, TextStyle::Small, Tone::Muted)) {
    auto* panes = new QWidget;
    auto* row = new QHBoxLayout(panes);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(inputs_);
    row->addWidget(results_, 1);
    setCentralWidget(panes);
    results_->setFocus();

    buildTopBar();
    prices_->setObjectName("priceStatus");
    statusBar()->setSizeGripEnabled(false);
    statusBar()->setContentsMargins(cardGap + 2, 0, cardPadding, 0);
    statusBar()->addPermanentWidget(prices_, 1);
    statusBar()->addPermanentWidget(progress_);

    Document* document = &workbench_.document();
    connect(document, &Document::changed, this, &MainWindow::showTitle);
    connect(document, &Document::saved, this, &MainWindow::showTitle);
    connect(&document->history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&workbench_, &Workbench::statusChanged, this, &MainWindow::showStatus);

    if (!restoreGeometry(windowSettings().value("geometry").toByteArray())) {
        resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    }
}

MainWindow::~MainWindow() {
    // The panes use the workbench, which as a member would go before them.
    workbench_.document().history().disconnect(this);
    delete takeCentralWidget();
}

void MainWindow::buildTopBar() {
    topBar_->setMovable(false);
    topBar_->toggleViewAction()->setVisible(false);
    title_->setObjectName("title");
    title_->setContentsMargins(gridStep + 1, 0, gridStep, 0);
    title_->setMaximumWidth(48 * gridStep);
    topBar_->addWidget(title_);

    addCommand("new", tr("New"), QKeySequence::New, [this] { files_.startNew(); });
    addCommand("open", tr("Open"), QKeySequence::Open, [this] { files_.open(); });
    addCommand("save", tr("Save"), QKeySequence::Save, [this] { files_.save(); });
    addCommand("saveAs", tr("Save as"), QKeySequence::SaveAs, [this] { files_.saveAs(); });
    addExamples();
    addHistory();
    QAction* calibrate = addCommand("calibrate", tr("Calibrate…"), QKeySequence::UnknownKey,
                                    [this] { CalibrationDialog::openFor(workbench_, this); });
    connect(&workbench_, &Workbench::statusChanged, calibrate,
            [this, calibrate] { calibrate->setEnabled(workbench_.isCurrent()); });

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    topBar_->addWidget(gap);
    addCommand("prices", tr("Prices…"), QKeySequence::UnknownKey, [this] { openPrices(); });
    addThemes();

    QAction* quit = addAction(tr("Quit"), this, &QWidget::close);
    quit->setShortcuts(QKeySequence::keyBindings(QKeySequence::Quit) +
                       QKeySequence::keyBindings(QKeySequence::Close));
}

QAction* MainWindow::addCommand(const QString& name, const QString& text, QKeySequence::StandardKey keys,
                                const std::function<void()>& run) {
    QAction* action = topBar_->addAction(text, this, [this, run] {
        inputs_->flush();
        run();
    });
    action->setObjectName(name);
    action->setShortcuts(keys);
    action->setToolTip((text + "  " + action->shortcut().toString(QKeySequence::NativeText)).trimmed());
    return action;
}

QMenu* MainWindow::addMenu(const QString& name, const QString& text) {
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    menu->setObjectName(name);
    menu->setToolTipsVisible(true);
    button->setText(text);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    topBar_->addWidget(button);
    return menu;
}

void MainWindow::addExamples() {
    QMenu* menu = addMenu("examples", tr("Examples"));
    for (const Example& example : examples()) {
        QAction* action = menu->addAction(plainMenuText(toQt(example.name)), this, [this, &example] {
            inputs_->flush();
            files_.openExample(example);
        });
        action->setObjectName("example." + toQt(example.id));
        action->setToolTip(plainToolTip(toQt(example.description)));
    }
}

void MainWindow::addHistory() {
    QUndoStack* history = &workbench_.document().history();
    QAction* undo = addCommand("undo", tr("Undo"), QKeySequence::Undo, [history] { history->undo(); });
    QAction* redo = addCommand("redo", tr("Redo"), QKeySequence::Redo, [history] { history->redo(); });
    const auto follow = [=] {
        undo->setEnabled(history->canUndo());
        undo->setToolTip(history->canUndo() ? tr("Undo: %1").arg(history->undoText())
                                            : tr("Nothing to undo"));
        redo->setEnabled(history->canRedo());
        redo->setToolTip(history->canRedo() ? tr("Redo: %1").arg(history->redoText())
                                            : tr("Nothing to redo"));
    };
    connect(history, &QUndoStack::indexChanged, this, follow);
    follow();
}

void MainWindow::addThemes() {
    QMenu* menu = addMenu("themes", tr("Theme"));
    auto* group = new QActionGroup(menu);
    for (const auto& choice : {std::pair(Theme::System, tr("As the desktop")),
                               std::pair(Theme::Light, tr("Light")), std::pair(Theme::Dark, tr("Dark"))}) {
        QAction* action = menu->addAction(choice.second, this, [this, theme = choice.first] {
            rememberTheme(theme);
            applyTheme(theme);
            results_->present();
        });
        action->setObjectName("theme." + toQt(nameOf(choice.first)));
        action->setCheckable(true);
        action->setChecked(choice.first == rememberedTheme());
        group->addAction(action);
    }
}

void MainWindow::openPrices() {
    const auto advice = workbench_.advice();
    auto* prices = new PricesWindow({.locations = PriceLocations::standard(),
                                     .today = Stamp::now().day(),
                                     .region = advice ? advice->job.region : "",
                                     .scenario = workbench_.document().scenario()},
                                    this);
    prices->setAttribute(Qt::WA_DeleteOnClose);
    connect(prices, &PricesWindow::pricesRead, &workbench_, &Workbench::setKnowledge);
    prices->open();
}

void MainWindow::showTitle() {
    const Document& document = workbench_.document();
    title_->setText(document.title() + (document.isModified() ? " •" : ""));
    setWindowTitle(document.title().replace("[*]", "[*][*]") + "[*] – Stoker");
    setWindowFilePath(document.path());
    setWindowModified(document.isModified());
}

void MainWindow::showStatus() {
    const auto advice = workbench_.advice();
    const PriceBook& prices = workbench_.knowledge().prices;
    const QString version = toQt(advice ? advice->priceVersion : prices.version());
    const QString date = toQt(advice ? advice->pricesAsOf : prices.asOf());
    const auto isNegotiated = [](const Option& option) {
        return std::ranges::any_of(option.cost.lines, &CostLine::negotiated);
    };
    const bool negotiated = advice && std::ranges::any_of(advice->options, isNegotiated);
    prices_->setText(tr("Prices: %1, as of %2").arg(version, date) +
                     (negotiated ? tr(" · includes negotiated prices") : "") +
                     (advice ? " · " + toQt(advice->job.region) : ""));

    if (workbench_.isComputing()) {
        progress_->setText(tr("Updating…"));
    } else if (workbench_.isCurrent()) {
        progress_->setText(tr("%1 layouts compared")
                               .arg(toQt(formatWhole(static_cast<double>(advice->candidatesEvaluated)))));
    } else {
        progress_->setText(tr("An input needs correcting"));
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    inputs_->flush();
    event->setAccepted(files_.settleUnsavedChanges());
    if (event->isAccepted()) {
        windowSettings().setValue("geometry", saveGeometry());
    }
}

} // namespace stoker
