#include "ui/what_if/study.h"

#include "core/base/format.h"
#include "ui/inputs/input_wording.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QThread>
#include <QToolButton>

#include <chrono>

namespace stoker {
namespace {

/// While a value is typed or dragged, the cores belong to the advice.
constexpr std::chrono::milliseconds calmBeforeWork{150};
constexpr std::chrono::milliseconds betweenRedraws{80};

} // namespace

/// The baseline with the prices and facts that it points to.
struct Study::Ground {
    std::shared_ptr<const Knowledge> knowledge;
    Baseline baseline;
};

Study::Study(Workbench& workbench, const QString& name, QString question)
    : workbench_(&workbench), question_(std::move(question)), column_(new QVBoxLayout(this)),
      controls_(new QVBoxLayout), headline_(makeParagraph(question_, TextStyle::Headline)),
      subline_(makeParagraph({}, TextStyle::Body, Tone::Muted)), progress_(new QProgressBar),
      stopOrGo_(makeLink(tr("Cancel"), name + ".cancel")), offer_(makeLink(tr("Use"), name + ".adopt")) {
    setObjectName(name);
    buildHead();
    calm_.setSingleShot(true);
    calm_.setInterval(calmBeforeWork);
    redraw_.setSingleShot(true);
    redraw_.setInterval(betweenRedraws);
    connect(&calm_, &QTimer::timeout, this, &Study::start);
    connect(&redraw_, &QTimer::timeout, this, &Study::draw);
    connect(&workbench.document(), &Document::changed, this, &Study::renew);
    connect(&workbench, &Workbench::knowledgeChanged, this, &Study::renew);
    connect(&workbench, &Workbench::statusChanged, this, &Study::startIfDue);
    connect(&errand_, &Errand::finished, this, [this] { enter(State::Done); });
    connect(&errand_, &Errand::failed, this, [this](const QString& fault) {
        fail({.message = tr("Stoker failed on these inputs: %1.").arg(fault).toStdString()});
    });
    connect(stopOrGo_, &QToolButton::clicked, this,
            [this] { state_ == State::Running ? enter(State::Cancelled) : renew(); });
    connect(offer_, &QToolButton::clicked, this,
            [this] { workbench_->document().edit(offered_, offer_->accessibleDescription()); });
}

void Study::buildHead() {
    headline_->setObjectName(objectName() + ".headline");
    subline_->setObjectName(objectName() + ".subline");
    progress_->setObjectName("studyProgress");
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setFixedWidth(12 * gridStep);
    auto* firstLine = new QHBoxLayout;
    firstLine->setSpacing(cardGap);
    firstLine->addWidget(headline_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{offer_, progress_, stopOrGo_}) {
        firstLine->addWidget(widget, 0, Qt::AlignVCenter);
        widget->hide();
    }
    auto* words = new QVBoxLayout;
    words->setSpacing(gridStep / 2);
    words->addLayout(firstLine);
    words->addWidget(subline_);
    controls_->setSpacing(6);
    column_->setContentsMargins({});
    column_->setSpacing(cardGap);
    column_->addLayout(controls_);
    column_->addLayout(words);
}

void Study::addControl(QWidget* control) {
    controls_->addWidget(control, 0, Qt::AlignLeft);
}

bool Study::isBusy() const {
    return state_ == State::Running || calm_.isActive();
}

const Baseline* Study::baseline() const {
    return ground_ ? &ground_->baseline : nullptr;
}

QString Study::notice() const {
    switch (state_) {
    case State::Cancelled:
        return tr("Cancelled before there was an answer.");
    case State::Failed:
        return tr("There is nothing to show until the problem above is put right.");
    default:
        return workbench_->problem() ? tr("Waiting for the inputs.") : tr("Working it out…");
    }
}

void Study::enter(State state) {
    state_ = state;
    if (state != State::Running) {
        errand_.cancel();
    }
    progress_->setVisible(state == State::Running);
    stopOrGo_->setVisible(state == State::Running || state == State::Cancelled);
    stopOrGo_->setText(state == State::Running ? tr("Cancel") : tr("Start again"));
    if (state == State::Cancelled) {
        subline_->setText(tr("Cancelled. What is shown is only a part."));
    }
    redraw_.stop();
    if (isVisible()) {
        draw();
    }
}

void Study::renew() {
    forget();
    ground_.reset();
    withdrawOffer();
    setAnswer(question_, {});
    enter(State::Due);
    calm_.stop();
    startIfDue();
}

void Study::startIfDue() {
    offer_->setEnabled(workbench_->isCurrent());
    if (state_ == State::Due && isVisible() && workbench_->isCurrent() && !calm_.isActive()) {
        calm_.start();
    }
}

void Study::start() {
    if (!isVisible() || !workbench_->isCurrent()) {
        return;
    }
    const auto knowledge = workbench_->sharedKnowledge();
    const auto work = Baseline::of(workbench_->document().scenario(), knowledge->catalog, knowledge->prices)
                          .and_then([&](Baseline baseline) {
                              ground_ =
                                  std::make_shared<const Ground>(Ground{knowledge, std::move(baseline)});
                              return plan(ground_->baseline);
                          });
    if (!work) {
        fail(work.error());
        return;
    }
    progress_->setValue(0);
    errand_.start([ground = ground_, work = *work, bar = progress_](const Errand::Line& line) {
        const auto showProgress = [&](std::size_t done, std::size_t all) {
            line.deliver([bar, percent = static_cast<int>(100 * done / all)] { bar->setValue(percent); });
        };
        // One core is left for the window.
        work(ground->baseline,
             {.threads = static_cast<unsigned>(std::max(1, QThread::idealThreadCount() - 1)),
              .cancelled = [&] { return line.isCancelled(); },
              .progress = showProgress},
             line);
    });
    enter(State::Running);
}

void Study::drawSoon() {
    if (!redraw_.isActive()) {
        redraw_.start();
    }
}

void Study::setAnswer(const QString& headline, const QString& subline) {
    headline_->setText(headline);
    subline_->setTone(Tone::Muted);
    subline_->setText(subline);
}

void Study::fail(const Error& error) {
    const Input* input = findInput(scenarioInputs(), error.place);
    setAnswer(question_, (input != nullptr ? inputLabel(*input) + ": " : "") + problemText(error));
    subline_->setTone(Tone::Bad);
    enter(State::Failed);
}

void Study::offer(const QString& value, Scenario scenario, const Outcome& outcome) {
    QString label = tr("Use %1").arg(value);
    if (!outcome.unfit.empty()) {
        scenario.layouts = withIds(std::move(scenario.layouts));
        std::erase_if(scenario.layouts,
                      [&](const Layout& layout) { return std::ranges::count(outcome.unfit, layout.id) > 0; });
        label = tr("Use %1, and remove %2").arg(value, toQt(joinWords(outcome.unfit, "and")));
    }
    offered_ = std::move(scenario);
    offered_.signOff = workbench_->document().scenario().signOff; // A baseline leaves it out.
    offer_->setText(plainMenuText(label));
    offer_->setAccessibleDescription(label);
    offer_->setVisible(offered_ != workbench_->document().scenario());
}

void Study::withdrawOffer() {
    offer_->hide();
}

void Study::showEvent(QShowEvent* /*event*/) {
    draw();
    startIfDue();
}

void Study::hideEvent(QHideEvent* event) {
    if (state_ == State::Running && !event->spontaneous()) {
        renew();
    }
}

} // namespace stoker
