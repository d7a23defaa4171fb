#include "ui/prices/task_bar.h"

#include "ui/state/latest_task.h"
#include "ui/text.h"
#include "ui/widgets/page_parts.h"

#include <QProgressBar>

namespace stoker {

TaskBar::TaskBar()
    : step_(new Label({}, TextStyle::Body, Tone::Muted)), bar_(new QProgressBar),
      cancel_(makeButton("cancelTask", tr("Cancel"), [this] { cancel(); })) {
    bar_->setTextVisible(false);
    bar_->setMaximumHeight(gridStep);
    columnIn(this)->addLayout(rowOf({step_, bar_, cancel_}));
    hide();
}

TaskBar::~TaskBar() {
    cancel();
    errand_.wait();
}

void TaskBar::cancel() {
    cancelled_ = !cancel_->isHidden();
}

void TaskBar::run(const QString& step, Task task, Cancelling cancelling) {
    cancel_->setVisible(cancelling == Cancelling::Offered);
    busy_ = true;
    cancelled_ = false;
    showProgress(step, 0, 0);
    show();
    emit busyChanged(true);
    errand_.start([this, task = std::move(task)](const Errand::Line& line) {
        const auto progress = [&](const std::string& now, std::int64_t done, std::int64_t total) {
            line.deliver([this, text = toQt(now), done, total] { showProgress(text, done, total); });
            return !cancelled_;
        };
        Result<Sequel> outcome;
        try {
            outcome = task(progress);
        } catch (const std::exception& problem) {
            outcome = tl::unexpected(ownFault(problem));
        }
        line.deliver([this, outcome] { finish(outcome); });
    });
}

void TaskBar::showProgress(const QString& step, std::int64_t done, std::int64_t total) {
    constexpr int steps = 1000;
    step_->setText(step);
    bar_->setMaximum(total > 0 ? steps : 0);
    bar_->setValue(total > 0 ? static_cast<int>(done * steps / total) : 0);
}

void TaskBar::finish(const Result<Sequel>& outcome) {
    busy_ = false;
    hide();
    emit busyChanged(false);
    if (!outcome) {
        emit failed(outcome.error());
    } else if (!cancelled_) {
        (*outcome)();
    }
}

} // namespace stoker
