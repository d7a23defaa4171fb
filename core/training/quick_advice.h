#pragma once

#include "core/model/limit.h"
#include "core/scenario/job.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stoker::training {

/// An option's main figures, which equal those that `advise` gives it under the same id.
struct OptionSummary {
    std::string id;
    std::string name;     ///< "Shards in S3 via Mountpoint, cached on NVMe"
    std::string system;   ///< "Lustre"
    std::string approach; ///< The name without sizes and client: "Lustre per run + NVMe".
    Layout layout;
    bool usersOwn = false;
    bool eligible = false;      ///< It meets the goal, is priced and is safe.
    std::optional<Money> total; ///< Empty if a price is unknown.
    std::optional<Money> decision;
    Duration run;
    Duration elapsed;
    double gpuUtilization = 0;
    Limit bottleneck = Limit::Gpu;
    std::optional<Money> storage; ///< Set only where it sums up a platform: the bill without GPUs.
};

/// Who wins, without the ranges, findings and wording of an `Advice`.
struct QuickAdvice {
    std::vector<OptionSummary> options; ///< The leader first; empty if nothing can be built.
    std::string instance;               ///< The type that the job runs on.
    double nodes = 0;
    Money gpuWorkingCost; ///< The part of every total that no storage changes.
    /// The ids of the user's layouts that cannot serve this job, such as one that is too small for it.
    std::vector<std::string> unfit;
    bool isOfStarts = false; ///< It sums up a serving document, whose times are those of a cold start.

    /// The recommended option, else the nearest to the goal, else null.
    [[nodiscard]] const OptionSummary* leader() const { return options.empty() ? nullptr : options.data(); }
    /// Null if nothing meets the goal.
    [[nodiscard]] const OptionSummary* winner() const {
        return !options.empty() && options.front().eligible ? options.data() : nullptr;
    }
};

enum class Interest : std::uint8_t {
    Leader, ///< The leader alone, which is quickest.
    Field,  ///< Also the best on each other service, and the user's layouts.
};

class SizingMemory;

/// Safe to call from several threads at once. Searches of similar jobs on one thread are quicker if they
/// share a memory.
Result<QuickAdvice> quickAdviceFor(const Scenario& scenario, const Catalog& catalog, const PriceBook& prices,
                                   Interest interest, SizingMemory* memory = nullptr);

} // namespace stoker::training
