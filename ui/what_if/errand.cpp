#include "ui/what_if/errand.h"

#include "ui/state/work_pool.h"

#include <QThreadPool>

#include <exception>
#include <utility>

namespace stoker {

void Errand::start(std::function<void(const Line&)> work) {
    cancel();
    const auto promise = std::make_shared<QPromise<Delivery>>();
    watcher_ = new QFutureWatcher<Delivery>(this);
    connect(watcher_, &QFutureWatcherBase::resultReadyAt, this, [this](int index) {
        const Delivery delivery = watcher_->resultAt(index);
        delivery();
    });
    connect(watcher_, &QFutureWatcherBase::finished, this, [this] {
        std::exchange(watcher_, nullptr)->deleteLater();
        emit finished();
    });
    promise->start();
    watcher_->setFuture(promise->future());
    workPool().start([this, promise, work = std::move(work)] {
        const Line line(*promise);
        try {
            if (!line.isCancelled()) {
                work(line);
            }
        } catch (const std::exception& fault) {
            // A fault in the engine must not take unsaved work down with it.
            line.deliver([this, text = QString::fromUtf8(fault.what())] { emit failed(text); });
        }
        promise->finish();
    });
}

void Errand::cancel() {
    if (auto* watcher = std::exchange(watcher_, nullptr)) {
        watcher->disconnect(this);
        watcher->cancel();
        watcher->deleteLater();
    }
}

} // namespace stoker
