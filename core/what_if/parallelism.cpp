#include "core/what_if/parallelism.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

namespace stoker::what_if {

void forEachIndex(std::size_t count, const Parallelism& parallelism,
                  const std::function<void(std::size_t)>& work) {
    std::vector<std::vector<std::size_t>> batches(count);
    for (std::size_t index = 0; index < count; ++index) {
        batches[index] = {index};
    }
    forEachInBatches(batches, parallelism, [&](std::size_t /*batch*/, std::size_t index) { work(index); });
}

void forEachInBatches(std::span<const std::vector<std::size_t>> batches, const Parallelism& parallelism,
                      const std::function<void(std::size_t batch, std::size_t index)>& work,
                      const std::function<void(std::size_t index)>& finished) {
    std::size_t count = 0;
    for (const auto& batch : batches) {
        count += batch.size();
    }
    std::mutex mutex;
    std::atomic_size_t next = 0;
    std::size_t done = 0;
    const auto isCancelled = [&] {
        const std::scoped_lock lock(mutex);
        return parallelism.cancelled && parallelism.cancelled();
    };
    const auto workThrough = [&] {
        for (std::size_t batch = next++; batch < batches.size(); batch = next++) {
            for (const std::size_t index : batches[batch]) {
                if (isCancelled()) {
                    return;
                }
                work(batch, index);
                const std::scoped_lock lock(mutex);
                if (finished) {
                    finished(index);
                }
                if (parallelism.progress) {
                    parallelism.progress(++done, count);
                }
            }
        }
    };
    // Futures carry a helper's exception to the caller, and wait for their threads if the caller's own
    // throws.
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < std::min<std::size_t>(parallelism.threads, batches.size());
         ++thread) {
        helpers.push_back(std::async(std::launch::async, workThrough));
    }
    workThrough();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
}

} // namespace stoker::what_if
