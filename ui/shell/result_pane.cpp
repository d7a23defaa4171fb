#include "ui/shell/result_pane.h"

#include "core/report/platform/pages.h"
#include "core/report/serving/pages.h"
#include "core/report/training/pages.h"
#include "core/report/training/phrases.h"
#include "ui/deploy/deploy_page.h"
#include "ui/results/plan_page.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/training/inputs/input_hints.h"
#include "ui/training/results/advice_page.h"
#include "ui/training/what_if/what_if_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/eliding_combo_box.h"
#include "ui/widgets/page_parts.h"

#include <QGridLayout>
#include <QPainter>
#include <QStackedWidget>

#include <chrono>

namespace stoker::ui {
namespace {

constexpr int paneMargin = 20;
constexpr int scrollBarWidth = 10;
/// A quick answer replaces the old one without a flicker; a slow one dims it meanwhile.
constexpr std::chrono::milliseconds dimmingDelay{200};

class Dimmer : public QWidget {
public:
    Dimmer() {
        setObjectName("dimmer");
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QColor haze = colours().canvas;
        haze.setAlphaF(0.62F);
        QPainter(this).fillRect(rect(), haze);
    }
};

/// Tabbing back to a control of the first screen brings the headline back too.
class PageArea : public QScrollArea {
protected:
    bool focusNextPrevChild(bool next) override {
        const bool moved = QScrollArea::focusNextPrevChild(next);
        const QWidget* focused = window()->focusWidget();
        if (widget()->isAncestorOf(focused) &&
            focused->mapTo(widget(), focused->rect().bottomLeft()).y() < viewport()->height()) {
            ensureVisible(0, 0);
        }
        return moved;
    }
};

QWidget* makeScrolling(QWidget* content) {
    auto* canvas = new QWidget;
    canvas->setObjectName("page");
    columnIn(canvas, {content})->setContentsMargins(0, cardGap, paneMargin - scrollBarWidth, cardPadding);
    auto* area = new PageArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(canvas);
    area->setObjectName("page");
    area->setFocusPolicy(Qt::NoFocus);
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    return area;
}

QString problemSentence(const Error& problem, DocumentKind kind) {
    const Input* input = findInput(inputsOf(kind), problem.place);
    const QString place = input != nullptr ? inputLabel(*input) : toQt(problem.place);
    return (place.isEmpty() ? place : place + ": ") + problemText(problem);
}

QString whyNoOptions(const CommonAdvice& advice) {
    QStringList paragraphs{toQt(advice.headline), toQt(advice.subline)};
    for (const RuledOut& ruledOut : advice.ruledOut) {
        paragraphs << toQt(report::serviceLabel(ruledOut.service)) + ": " + toQt(ruledOut.reason);
    }
    return paragraphs.join("\n\n");
}

} // namespace

ResultPane::ResultPane(Workbench& workbench)
    : workbench_(&workbench),

      tabBar_(makeTabBar("tabs", tr("Results"))), picker_(new ElidingComboBox),
      problem_(makeParagraph({}, TextStyle::Body, report::Tone::Bad)),
      warnings_(makeParagraph({}, TextStyle::Body, report::Tone::Warning)), pages_(new QStackedWidget),
      noOptions_(makeParagraph()), dimmer_(new Dimmer) {
    setObjectName("results");
    setAttribute(Qt::WA_StyledBackground);
    makeTabs();
    noOptions_->setObjectName("noOptions");
    noOptions_->setAlignment(Qt::AlignTop);
    pages_->addWidget(makeScrolling(noOptions_));
    problem_->setObjectName("problem");
    warnings_->setObjectName("warnings");

    auto* head = new QVBoxLayout;
    head->setContentsMargins(0, 0, paneMargin, 0);
    head->setSpacing(gridStep);
    head->addWidget(makeTabRow());
    head->addWidget(problem_);
    head->addWidget(warnings_);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(paneMargin, 0, 0, 0);
    grid->setSpacing(0);
    grid->addLayout(head, 0, 0);
    grid->addWidget(pages_, 1, 0);
    grid->addWidget(dimmer_, 1, 0);
    grid->setRowStretch(1, 1);

    dimmingTimer_.setSingleShot(true);
    dimmingTimer_.setInterval(dimmingDelay);
    connect(&dimmingTimer_, &QTimer::timeout, dimmer_, &QWidget::show);
    connect(tabBar_, &QTabBar::currentChanged, this, &ResultPane::present);
    connect(picker_, &QComboBox::activated, this,
            [this] { workbench_->selectOption(picker_->currentData().toString()); });
    connect(&workbench.document(), &Document::replaced, this, &ResultPane::titleTabs);
    connect(&workbench, &Workbench::resultChanged, this, &ResultPane::present);
    connect(&workbench, &Workbench::statusChanged, this, &ResultPane::showStatus);
    connect(&workbench, &Workbench::resultChanged, this, &ResultPane::showStatus);
    present();
    showStatus();
}

QWidget* ResultPane::makeTabRow() {
    QFont medium = font();
    medium.setWeight(QFont::Medium);
    tabBar_->setFont(medium);

    picker_->setObjectName("optionPicker");
    picker_->setAccessibleName(tr("Selected option"));
    picker_->setToolTip(tr("The option that every tab describes"));
    picker_->setMaximumWidth(80 * gridStep);

    auto* tabRow = new QWidget;
    tabRow->setObjectName("tabRow");
    tabRow->setFixedHeight(44);
    auto* row = new QHBoxLayout(tabRow);
    row->setContentsMargins({});
    row->addWidget(tabBar_, 0, Qt::AlignBottom);
    row->addStretch();
    row->addWidget(picker_, 1);
    return tabRow;
}

void ResultPane::makeTabs() {
    Workbench& workbench = *workbench_;
    const auto tab = [this](const char* id, const QString& title, ResultPage* page) {
        return Tab{id, title, page, pages_->addWidget(makeScrolling(page))};
    };
    std::vector<Tab>& training = tabs_[DocumentKind::Training] = {
        tab("advice", tr("Advice"), new AdvicePage(workbench)),
        tab("performance", tr("Performance"), new BlockPage(workbench, report::performancePage)),
        tab("cost", tr("Cost"), new BlockPage(workbench, report::costPage)),
        tab("what-if", tr("What if"), new WhatIfPage(workbench)),
        tab("deploy", tr("Deploy"), new DeployPage(workbench))};
    tabs_[DocumentKind::Platform] = {
        tab("plan", tr("Plan"),
            new PlanPage(workbench, new BlockPage(workbench, report::planAnswer),
                         new BlockPage(workbench, report::planDetails))),
        tab("jobs", tr("Jobs"), new BlockPage(workbench, report::jobsPage)),
        tab("cost", tr("Cost"), new BlockPage(workbench, report::monthlyCostPage)),
        tab("capacity", tr("Capacity"), new BlockPage(workbench, report::capacityPage)), training.back()};
    tabs_[DocumentKind::Serving] = {
        tab("advice", tr("Advice"),
            new PlanPage(workbench, new BlockPage(workbench, report::servingAnswer),
                         new BlockPage(workbench, report::servingDetails))),
        tab("cold-start", tr("Cold start"), new BlockPage(workbench, report::coldStartPage)),
        tab("cost", tr("Cost"), new BlockPage(workbench, report::servingCostPage)),
        tab("features", tr("Features"), new BlockPage(workbench, report::featuresPage)), training.back()};
    for (const Tab& each : training) {
        tabBar_->addTab(each.title);
    }
}

void ResultPane::titleTabs() {
    for (int index = 0; index < tabBar_->count(); ++index) {
        tabBar_->setTabText(index, tabs_.at(workbench_->document().scenario().kind).at(index).title);
    }
}

const ResultPane::Tab& ResultPane::currentTab() const {
    return tabs_.at(workbench_->document().scenario().kind).at(tabBar_->currentIndex());
}

QStringList ResultPane::tabIds(DocumentKind kind) const {
    QStringList ids;
    for (const Tab& tab : tabs_.at(kind)) {
        ids << tab.id;
    }
    return ids;
}

void ResultPane::showTab(const QString& id) {
    for (const auto& [kind, tabs] : tabs_) {
        if (const qsizetype index = tabIds(kind).indexOf(id); index >= 0) {
            tabBar_->setCurrentIndex(static_cast<int>(index));
        }
    }
}

bool ResultPane::isBusy() const {
    return currentTab().page->isBusy();
}

void ResultPane::present() {
    const auto advice = workbench_->anyAdvice();
    const CommonOption* selected = workbench_->selected();
    picker_->setVisible(selected != nullptr);
    if (selected == nullptr) {
        noOptions_->setText(advice ? whyNoOptions(AnyAdvice(*advice).common()) : QString());
        pages_->setCurrentIndex(pages_->count() - 1);
        return;
    }
    listOptions();
    ResultPage* page = currentTab().page;
    const QWidget* focused = focusWidget();
    page->present(*advice, *selected);
    pages_->setCurrentIndex(currentTab().place);
    if (focusWidget() != focused && page->isAncestorOf(focusWidget()) && focusWidget()->hasFocus()) {
        page->setFocus(); // Qt would put a ring round the page's first link.
    }
}

void ResultPane::listOptions() {
    const auto advice = workbench_->anyAdvice();
    picker_->clear();
    for (const CommonOption* option : AnyAdvice(*advice).options()) {
        picker_->addItem(QString::number(picker_->count() + 1) + " · " + toQt(option->name),
                         toQt(option->id));
    }
    picker_->setCurrentIndex(picker_->findData(toQt(workbench_->selected()->id)));
}

void ResultPane::showStatus() {
    const auto problem = workbench_->problem();
    const QString dimmed =
        workbench_->anyAdvice() ? '\n' + tr("The last good result stays below, dimmed.") : "";
    problem_->setTextOrHide(
        problem ? problemSentence(*problem, workbench_->document().scenario().kind) + dimmed : QString());

    QStringList warnings;
    for (const std::string& warning : workbench_->referenceData().warnings) {
        warnings << toQt(warning);
    }
    warnings_->setTextOrHide(warnings.join('\n'));

    if (problem || !workbench_->isComputing()) {
        dimmingTimer_.stop();
        dimmer_->setVisible(problem.has_value());
    } else if (!dimmingTimer_.isActive()) {
        dimmingTimer_.start();
    }
}

} // namespace stoker::ui
