#include "ui/results/result_pane.h"

#include "pricing/doubts.h"
#include "pricing/store/price_store.h"
#include "ui/inputs/input_wording.h"
#include "ui/results/wording.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/eliding_combo_box.h"

#include <QGridLayout>
#include <QPainter>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

#include <chrono>

namespace stoker {
namespace {

constexpr int paneMargin = 20;
constexpr int scrollBarWidth = 10;
/// A quick answer replaces the old one without a flicker; a slow one dims it meanwhile.
constexpr std::chrono::milliseconds dimmingDelay{200};

class Veil : public QWidget {
public:
    Veil() {
        setObjectName("veil");
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QColor haze = colours().canvas;
        haze.setAlphaF(0.62F);
        QPainter(this).fillRect(rect(), haze);
    }
};

QWidget* makeScrolling(QWidget* content) {
    auto* canvas = new QWidget;
    canvas->setObjectName("page");
    auto* column = new QVBoxLayout(canvas);
    column->setContentsMargins(0, cardGap, paneMargin - scrollBarWidth, cardPadding);
    column->addWidget(content);
    auto* area = new QScrollArea;
    area->setObjectName("page");
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    area->setWidget(canvas);
    return area;
}

QString problemSentence(const Error& problem) {
    const Input* input = findInput(scenarioInputs(), problem.place);
    const QString place = input != nullptr ? inputLabel(*input) : toQt(problem.place);
    return (place.isEmpty() ? place : place + ": ") + problemText(problem);
}

QString whyNoOptions(const Advice& advice) {
    QStringList paragraphs{toQt(advice.headline), toQt(advice.subline)};
    for (const RuledOut& ruledOut : advice.ruledOut) {
        paragraphs << serviceTitle(ruledOut.service) + ": " + toQt(ruledOut.reason);
    }
    return paragraphs.join("\n\n");
}

} // namespace

ResultPane::ResultPane(Workbench& workbench)
    : workbench_(&workbench), tabs_(makeResultTabs(workbench)), tabBar_(new QTabBar),
      picker_(new ElidingComboBox), problem_(makeParagraph({}, TextStyle::Body, Tone::Bad)),
      warnings_(makeParagraph({}, TextStyle::Body, Tone::Warning)), pages_(new QStackedWidget),
      noOptions_(makeParagraph()), veil_(new Veil) {
    setObjectName("results");
    setAttribute(Qt::WA_StyledBackground);
    for (const ResultTab& tab : tabs_) {
        tabBar_->addTab(tab.title);
        pages_->addWidget(makeScrolling(tab.page));
    }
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
    grid->addWidget(veil_, 1, 0);
    grid->setRowStretch(1, 1);

    patience_.setSingleShot(true);
    patience_.setInterval(dimmingDelay);
    connect(&patience_, &QTimer::timeout, veil_, &QWidget::show);
    connect(tabBar_, &QTabBar::currentChanged, this, &ResultPane::present);
    connect(picker_, &QComboBox::activated, this,
            [this] { workbench_->selectOption(picker_->currentData().toString()); });
    connect(&workbench, &Workbench::resultChanged, this, &ResultPane::present);
    connect(&workbench, &Workbench::statusChanged, this, &ResultPane::showStatus);
    connect(&workbench, &Workbench::resultChanged, this, &ResultPane::showStatus);
    present();
    showStatus();
}

QWidget* ResultPane::makeTabRow() {
    tabBar_->setObjectName("tabs");
    tabBar_->setAccessibleName(tr("Results"));
    tabBar_->setDrawBase(false);
    tabBar_->setExpanding(false);
    tabBar_->setUsesScrollButtons(false);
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

QStringList ResultPane::tabIds() const {
    QStringList ids;
    for (const ResultTab& tab : tabs_) {
        ids << tab.id;
    }
    return ids;
}

void ResultPane::showTab(const QString& id) {
    tabBar_->setCurrentIndex(static_cast<int>(tabIds().indexOf(id)));
}

bool ResultPane::isBusy() const {
    return tabs_.at(tabBar_->currentIndex()).page->isBusy();
}

void ResultPane::present() {
    const auto advice = workbench_->advice();
    const Option* selected = workbench_->selectedOption();
    picker_->setVisible(selected != nullptr);
    if (selected == nullptr) {
        noOptions_->setText(advice ? whyNoOptions(*advice) : QString());
        pages_->setCurrentIndex(pages_->count() - 1);
        return;
    }
    listOptions();
    tabs_.at(tabBar_->currentIndex()).page->present(*advice, *selected);
    pages_->setCurrentIndex(tabBar_->currentIndex());
}

void ResultPane::listOptions() {
    const auto advice = workbench_->advice();
    picker_->clear();
    for (const Option& option : advice->options) {
        picker_->addItem(QString::number(picker_->count() + 1) + " · " + optionTitle(option),
                         toQt(option.id));
    }
    picker_->setCurrentIndex(rankOf(*advice, *workbench_->selectedOption()) - 1);
}

void ResultPane::showStatus() {
    const auto problem = workbench_->problem();
    const QString dimmed = workbench_->advice() ? '\n' + tr("The last good result stays below, dimmed.") : "";
    problem_->setTextOrHide(problem ? problemSentence(*problem) + dimmed : QString());

    QStringList warnings;
    for (const std::string& warning : workbench_->knowledge().warnings) {
        warnings << toQt(warning);
    }
    if (const Option* option = workbench_->selectedOption()) {
        if (const auto doubts = priceDoubts(option->cost, Stamp::now().day())) {
            warnings << toQt(*doubts);
        }
    }
    warnings_->setTextOrHide(warnings.join('\n'));

    if (problem || !workbench_->isComputing()) {
        patience_.stop();
        veil_->setVisible(problem.has_value());
    } else if (!patience_.isActive()) {
        patience_.start();
    }
}

} // namespace stoker
