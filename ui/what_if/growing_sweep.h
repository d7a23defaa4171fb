#pragma once

#include "core/analysis/what_if/sweep.h"

#include <QString>

namespace stoker {

/// A sweep whose cells arrive one by one.
struct GrowingSweep {
    Sweep sweep;
    std::vector<bool> known;

    GrowingSweep() = default;
    explicit GrowingSweep(std::vector<Axis> axes);

    void take(std::size_t cell, const Result<Outcome>& outcome);
    [[nodiscard]] bool isStarted() const { return std::ranges::count(known, true) > 0; }
    [[nodiscard]] bool isComplete() const { return isStarted() && std::ranges::count(known, false) == 0; }
    /// "20 TB, 64 GPUs"
    [[nodiscard]] QString phraseAt(std::size_t cell) const;
};

} // namespace stoker
