#include "ui/state/errand.h"

#include "ui/state/background.h"

#include <QCoreApplication>

#include <exception>
#include <utility>

namespace stoker {

bool Errand::Line::isCancelled() const {
    const std::lock_guard lock(mutex_);
    return errand_ == nullptr;
}

void Errand::Line::deliver(Delivery delivery) const {
    const std::lock_guard lock(mutex_);
    if (errand_ != nullptr) {
        waiting_.push_back(std::move(delivery));
        QCoreApplication::postEvent(errand_, new QEvent(QEvent::User));
    }
}

void Errand::Line::cut() {
    const std::lock_guard lock(mutex_);
    errand_ = nullptr;
    waiting_.clear();
}

Errand::Delivery Errand::Line::takeNext() {
    const std::lock_guard lock(mutex_);
    Delivery next;
    if (!waiting_.empty()) {
        next = std::move(waiting_.front());
        waiting_.pop_front();
    }
    return next;
}

void Errand::start(std::function<void(const Line&)> work) {
    cancel();
    line_ = std::make_shared<Line>(*this);
    ended_ = startInBackground([this, line = line_, work = std::move(work)] {
        try {
            if (!line->isCancelled()) {
                work(*line);
            }
        } catch (const std::exception& fault) {
            // A fault in the engine must not take unsaved work down with it.
            line->deliver([this, text = QString::fromUtf8(fault.what())] { emit failed(text); });
        }
        line->deliver([this] {
            cancel();
            emit finished();
        });
    });
}

void Errand::cancel() {
    if (const auto line = std::exchange(line_, nullptr)) {
        line->cut();
    }
}

void Errand::wait() const {
    if (ended_.valid()) {
        ended_.wait();
    }
}

void Errand::customEvent(QEvent* /*event*/) {
    // One for each event, since a delivery may destroy the errand.
    if (const Delivery delivery = line_ ? line_->takeNext() : nullptr) {
        delivery();
    }
}

} // namespace stoker
