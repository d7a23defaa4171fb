#pragma once

#include <functional>
#include <future>

namespace stoker {

/// Gives `work` a thread of its own, so that nothing queues behind a long study or a stalled disk. The future
/// may be dropped: the application waits for all such work as it ends.
std::shared_future<void> startInBackground(std::function<void()> work);

void waitForBackgroundWork();

} // namespace stoker
