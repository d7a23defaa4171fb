#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>

namespace stoker {

/// Work on another thread, whose results come back to this one. Nothing arrives from work that has been
/// cancelled, replaced or outlived, and none of those waits for it.
class Errand : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void()>;

    /// The working thread's end. Qt only wakes the errand: results pass under a lock that TSan can see.
    class Line {
    public:
        explicit Line(Errand& errand) : errand_(&errand) {}
        [[nodiscard]] bool isCancelled() const;
        /// Runs `delivery` on the errand's own thread.
        void deliver(Delivery delivery) const;

    private:
        friend class Errand;
        void cut();
        /// Empty if none is waiting.
        Delivery takeNext();

        mutable std::mutex mutex_;
        mutable std::deque<Delivery> waiting_;
        Errand* errand_; ///< Null once it is cancelled.
    };

    using QObject::QObject;
    ~Errand() override { cancel(); }

    /// `work` must own all that it reads, unless its owner waits for it.
    void start(std::function<void(const Line&)> work);
    void cancel();
    /// Until the work that was started last has ended.
    void wait() const;
    [[nodiscard]] bool isRunning() const { return line_ != nullptr; }

signals:
    /// After the last delivery.
    void finished();
    /// The work threw. `finished` follows.
    void failed(const QString& fault);

protected:
    void customEvent(QEvent* event) override;

private:
    std::shared_ptr<Line> line_;
    std::shared_future<void> ended_;
};

} // namespace stoker
