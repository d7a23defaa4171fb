#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace stoker::what_if {

/// How a long analysis is run. The callbacks come from its threads, one at a time; either may be empty.
struct Parallelism {
    unsigned threads = 1;
    /// Once this is true the analysis returns soon, with a partial result that should be dropped.
    std::function<bool()> cancelled;
    std::function<void(std::size_t done, std::size_t all)> progress;
};

/// Calls `work` once for each index below `count`, lowest first, on several threads.
void forEachIndex(std::size_t count, const Parallelism& parallelism,
                  const std::function<void(std::size_t)>& work);

/// The same for batches of indices, of which one thread works through each. After each index it calls
/// `finished`, which is never called twice at once.
void forEachInBatches(std::span<const std::vector<std::size_t>> batches, const Parallelism& parallelism,
                      const std::function<void(std::size_t batch, std::size_t index)>& work,
                      const std::function<void(std::size_t index)>& finished = {});

} // namespace stoker::what_if
