#include "ui/platform/entry_tables.h"

#include "core/io/files.h"
#include "core/scenario/limits.h"
#include "core/storage/registry.h"
#include "ui/platform/entry_view.h"
#include "ui/platform/layout_bar.h"
#include "ui/platform/pasting.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/training/import/import_commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/page_parts.h"

#include <QFileInfo>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>

namespace stoker::ui {

EntryTables::EntryTables(Workbench& workbench, ImportCommands& imports)
    : workbench_(&workbench), tabs_(makeTabBar("entries", tr("What the platform has"))),
      stack_(new QStackedWidget), layouts_(new LayoutBar(workbench)),
      message_(makeParagraph({}, TextStyle::Body, report::Tone::Bad)) {
    setObjectName("entryTables");
    setAttribute(Qt::WA_StyledBackground);
    const std::array<std::pair<const char*, QString>, 4> titles{{{"datasets", tr("Datasets")},
                                                                 {"jobs", tr("Jobs")},
                                                                 {"systems", tr("Your systems")},
                                                                 {"lifecycle", tr("Your lifecycle rules")}}};
    for (std::size_t index = 0; index < views_.size(); ++index) {
        EntryView* table = views_.at(index) =
            new EntryView(workbench, static_cast<EntryTable::Kind>(index),
                          QStringLiteral("entries.") + titles.at(index).first);
        table->setAccessibleName(titles.at(index).second);
        tabs_->addTab(titles.at(index).second);
        stack_->addWidget(table);
        connect(table, &EntryView::refused, message_, &Label::setTextOrHide);
        connect(layouts_, &LayoutBar::layoutChosen, table,
                [table](std::size_t layout) { table->entries().showLayout(layout); });
    }
    QToolButton* remove = makeLink(tr("Remove row"), "entries.remove");
    connect(remove, &QToolButton::clicked, this, [this] { view().removeRows(); });
    message_->setObjectName("entries.message");
    message_->hide();
    QVBoxLayout* column = columnIn(this, {layouts_, message_, stack_}, gridStep);
    column->insertLayout(0, rowOf({tabs_, nullptr, makeAddButton(imports), remove, makeColumnsButton()}));
    column->setStretchFactor(stack_, 1);
    column->setContentsMargins(cardPadding + gridStep / 2, gridStep / 2, cardPadding + gridStep / 2, cardGap);
    connect(tabs_, &QTabBar::currentChanged, this, &EntryTables::showTable);
    connect(layouts_, &LayoutBar::refused, message_, &Label::setTextOrHide);
    connect(&workbench.document(), &Document::changed, message_, [this] { message_->setTextOrHide({}); });
    connect(&workbench, &Workbench::inputWanted, this, &EntryTables::goToInput);
    connect(&workbench, &Workbench::statusChanged, this, &EntryTables::showProblem);
    showTable();
}

QSize EntryTables::sizeHint() const {
    return {0, 27 * gridStep};
}

EntryView& EntryTables::view() const {
    return *views_.at(tabs_->currentIndex());
}

void EntryTables::flush() {
    view().flush();
}

void EntryTables::takeFocus() {
    view().setFocus(Qt::TabFocusReason);
}

void EntryTables::addRow(EntryTable::Kind table) {
    tabs_->setCurrentIndex(static_cast<int>(table));
    view().addRow();
}

void EntryTables::goToInput(const QString& place) {
    const std::string wanted = place.toStdString();
    const auto hasIt = [&](const EntryView* each) { return each->entries().indexOf(wanted).isValid(); };
    const auto table = std::ranges::find_if(views_, hasIt) - views_.begin();
    if (table == std::ssize(views_) || isHidden()) {
        return;
    }
    tabs_->setCurrentIndex(static_cast<int>(table));
    EntryModel& entries = view().entries();
    if (const Input* input = findInput(entries.table().columns(), wanted.substr(wanted.find("].") + 2))) {
        entries.showColumn(input->key, true);
    }
    view().setCurrentIndex(entries.indexOf(wanted));
    takeFocus();
}

QWidget* EntryTables::makeAddButton(ImportCommands& imports) {
    QToolButton* row = makeLink(tr("Add row"), "entries.add");
    connect(row, &QToolButton::clicked, this, [this] { view().addRow(); });
    QToolButton* from = makeLink(tr("Add from…"), "entries.addFrom");
    auto* menu = new QMenu(from);
    menu->addAction(tr("A &listing…"), this, [&imports] { imports.importFile(); })
        ->setObjectName("entries.addListing");
    menu->addAction(tr("A &folder…"), this, [&imports] { imports.scanFolder(); });
    menu->addAction(tr("A &training scenario…"), this,
                    [this, &imports] { addScenario(imports.chooseFile()); })
        ->setObjectName("entries.addScenario");
    menu->addAction(tr("A &spreadsheet's cells on the clipboard"), this, [this] {
        view().setCurrentIndex({});
        view().paste();
    });
    from->setMenu(menu);
    from->setPopupMode(QToolButton::InstantPopup);
    auto* both = new QWidget;
    both->setLayout(rowOf({row, from}));
    both->layout()->setContentsMargins({});
    return both;
}

QWidget* EntryTables::makeColumnsButton() {
    QToolButton* button = makeLink(tr("Columns"), "entries.columns");
    auto* menu = new QMenu(button);
    menu->setToolTipsVisible(true);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        EntryModel* entries = &view().entries();
        for (const Input& input : entries->table().columns()) {
            QAction* action =
                menu->addAction(plainMenuText(toQt(columnTitle(input))), entries,
                                [entries, key = input.key](bool shown) { entries->showColumn(key, shown); });
            action->setCheckable(true);
            action->setChecked(std::ranges::count(entries->keys(), input.key) > 0);
            action->setEnabled(!entries->hasValues(input.key));
            action->setToolTip(plainToolTip(toQt(input.help)));
        }
    });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void EntryTables::addScenario(const QString& path) {
    if (path.isEmpty()) {
        return;
    }
    Document& document = workbench_->document();
    const QFileInfo file(path);
    const auto added =
        readFile(file.filesystemFilePath(), limits::scenarioFile)
            .and_then([](const std::string& text) { return readScenario(text, serviceInputs()); })
            .and_then([&](const Scenario& training) {
                return withTrainingAsRows(document.scenario(), training,
                                          file.completeBaseName().toStdString());
            });
    if (added) {
        document.edit(*added, tr("add %1").arg(file.completeBaseName()));
    } else {
        message_->setTextOrHide(tr("%1 was not added. %2").arg(file.fileName(), toQt(added.error().text())));
    }
}

void EntryTables::showTable() {
    message_->setTextOrHide({});
    stack_->setCurrentIndex(tabs_->currentIndex());
    layouts_->setVisible(view().entries().table().isOfLayout());
}

/// The table in view stays, since the user may be half way through an edit there.
void EntryTables::showProblem() {
    const auto problem = workbench_->problem();
    for (int index = 0; index < tabs_->count(); ++index) {
        const EntryView& table = *views_.at(index);
        const bool isAtFault = problem && table.entries().indexOf(problem->place).isValid();
        tabs_->setTabText(index, isAtFault ? tr("%1 (to correct)").arg(table.accessibleName())
                                           : table.accessibleName());
    }
}

} // namespace stoker::ui
