#pragma once

#include "core/advice/advice.h"
#include "core/advice/evaluation.h"

#include <array>

namespace stoker {

/// The job as it might also turn out. Index 0 is the slow end, 1 the fast.
class Outlooks {
public:
    explicit Outlooks(const Context& likely);
    Outlooks(const Outlooks&) = delete;
    Outlooks(Outlooks&&) = delete;
    Outlooks& operator=(const Outlooks&) = delete;
    Outlooks& operator=(Outlooks&&) = delete;
    ~Outlooks() = default;

    /// Every uncertain fact at one end of its range.
    [[nodiscard]] const std::array<Context, 2>& ofFacts() const { return ofFacts_; }
    /// The GPUs' own rate at one end of its range, where it is assumed.
    [[nodiscard]] const std::array<Context, 2>& ofGpus() const { return ofGpus_; }

private:
    std::array<Job, 2> jobs_;
    std::array<Context, 2> ofFacts_;
    std::array<Context, 2> ofGpus_;
};

/// Whether published measurements back the storage that a layout reads.
bool isCalibrated(const Design& design);

Ranges rangesOf(const Evaluation& evaluation, const Outlooks& outlooks);

} // namespace stoker
