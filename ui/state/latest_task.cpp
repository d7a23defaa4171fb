#include "ui/state/latest_task.h"

#include <utility>

namespace stoker {

Error engineFault(const std::exception& fault) {
    return {.message = QObject::tr("Stoker failed on these inputs: %1.").arg(fault.what()).toStdString(),
            .remedy = QObject::tr("Undo the last change, and report it with the saved file.").toStdString()};
}

Error ownFault(const std::exception& fault) {
    return ioFailure({}, QObject::tr("Stoker met a fault of its own: %1.").arg(fault.what()).toStdString(),
                     QObject::tr("Please report it.").toStdString())
        .value();
}

void LatestTask::enqueue(std::function<Delivery()> work) {
    waiting_ = std::move(work);
    if (!running_) {
        runWaiting();
    }
}

void LatestTask::runWaiting() {
    running_ = true;
    errand_.start([this, work = std::exchange(waiting_, nullptr)](const Errand::Line& line) {
        line.deliver([this, outcome = work()] { finish(outcome); });
    });
}

void LatestTask::finish(const Delivery& outcome) {
    running_ = false;
    if (waiting_) {
        runWaiting();
    } else {
        outcome();
    }
}

} // namespace stoker
