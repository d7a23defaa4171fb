#include "ui/state/latest_task.h"

#include "ui/state/work_pool.h"

#include <QPromise>
#include <QThreadPool>

#include <memory>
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

LatestTask::LatestTask() {
    QObject::connect(&watcher_, &QFutureWatcherBase::finished, &watcher_, [this] { finish(); });
}

void LatestTask::enqueue(std::function<Delivery()> work) {
    waiting_ = std::move(work);
    if (!running_) {
        runWaiting();
    }
}

void LatestTask::runWaiting() {
    running_ = true;
    const auto promise = std::make_shared<QPromise<Delivery>>();
    promise->start();
    watcher_.setFuture(promise->future());
    workPool().start([promise, work = std::exchange(waiting_, nullptr)] {
        promise->addResult(work());
        promise->finish();
    });
}

void LatestTask::finish() {
    running_ = false;
    if (waiting_) {
        runWaiting();
    } else {
        watcher_.result()();
    }
}

} // namespace stoker
