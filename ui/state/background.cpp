#include "ui/state/background.h"

#include <QCoreApplication>

#include <utility>
#include <vector>

namespace stoker {
namespace {

/// Only the UI thread touches it.
std::vector<std::shared_future<void>>& startedWork() {
    static std::vector<std::shared_future<void>> started = [] {
        qAddPostRoutine(waitForBackgroundWork);
        return std::vector<std::shared_future<void>>();
    }();
    return started;
}

} // namespace

std::shared_future<void> startInBackground(std::function<void()> work) {
    std::erase_if(startedWork(), [](const std::shared_future<void>& each) {
        return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    // What the work holds is let go when it ends, and not when the future is.
    return startedWork().emplace_back(std::async(
        std::launch::async, [work = std::move(work)]() mutable { std::exchange(work, nullptr)(); }));
}

void waitForBackgroundWork() {
    for (const std::shared_future<void>& each : std::exchange(startedWork(), {})) {
        each.wait();
    }
}

} // namespace stoker
