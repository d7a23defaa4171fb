#pragma once

#include "core/base/error.h"
#include "ui/state/errand.h"

#include <exception>
#include <functional>

namespace stoker {

/// A fault in the engine must not take unsaved work down with it.
Error engineFault(const std::exception& fault);
/// Likewise for work that the scenario has no part in.
Error ownFault(const std::exception& fault);

/// Runs work off the UI thread, one piece at a time, and hands back the outcome of the newest alone.
class LatestTask {
public:
    /// `work` gives a `Result`, and must own all that it uses: it may outlive this object. `done` gets that
    /// result on the UI thread, unless newer work has been started or this object is gone.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)]() -> Delivery {
            try {
                return [done, outcome = work()] { done(outcome); };
            } catch (const std::exception& fault) {
                return [done, error = engineFault(fault)] { done(tl::unexpected(error)); };
            }
        });
    }

    /// Whether an outcome is still to be handed back.
    [[nodiscard]] bool isBusy() const { return running_; }

private:
    using Delivery = Errand::Delivery;
    void enqueue(std::function<Delivery()> work);
    void runWaiting();
    void finish(const Delivery& outcome);

    Errand errand_;
    std::function<Delivery()> waiting_;
    bool running_ = false;
};

} // namespace stoker
