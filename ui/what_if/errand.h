#pragma once

#include <QFutureWatcher>
#include <QPromise>

#include <functional>
#include <memory>

namespace stoker {

/// Work on another thread, whose results come back to this one. Nothing arrives from work that has been
/// cancelled, replaced or outlived, and none of those waits for it.
class Errand : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void()>;

    /// The working thread's end.
    class Line {
    public:
        explicit Line(QPromise<Delivery>& promise) : promise_(&promise) {}
        [[nodiscard]] bool isCancelled() const { return promise_->isCanceled(); }
        /// Runs `delivery` on the errand's own thread.
        void deliver(Delivery delivery) const { promise_->addResult(std::move(delivery)); }

    private:
        QPromise<Delivery>* promise_;
    };

    using QObject::QObject;
    ~Errand() override { cancel(); }

    /// `work` must own all that it reads.
    void start(std::function<void(const Line&)> work);
    void cancel();
    [[nodiscard]] bool isRunning() const { return watcher_ != nullptr; }

signals:
    /// After the last delivery.
    void finished();
    /// The work threw. `finished` follows.
    void failed(const QString& fault);

private:
    QFutureWatcher<Delivery>* watcher_ = nullptr;
};

} // namespace stoker
