#pragma once

#include "core/evaluation/provisioning.h"

#include <deque>
#include <map>
#include <memory>

namespace stoker::training {

/// One size that a service can be ordered in.
struct SizedSystem {
    StorageSystem store;
    MonthlyCharges charges;
    /// Another that is like it in all that a search's first bound counts, and no dearer or slower to create.
    std::optional<std::size_t> cheaper;
};

/// The different systems that one service offers for some contents. It holds all that they refer to but the
/// catalogue, so that it can outlive the job.
class SizedSystems {
public:
    SizedSystems(const Environment& environment, const SizingRequest& request);
    SizedSystems(const SizedSystems&) = delete;
    SizedSystems& operator=(const SizedSystems&) = delete;

    void add(const Environment& environment, const Values& entered, const Target& target);
    /// Adds each variant for each target, and finds each system's `cheaper`. It comes last.
    void addGrid(const Environment& environment, std::vector<Values> variants, std::vector<Target> targets);

    [[nodiscard]] bool answers(const Environment& environment, const SizingRequest& request,
                               const std::vector<Values>& variants, const std::vector<Target>& targets) const;
    [[nodiscard]] const std::deque<SizedSystem>& list() const { return list_; }

    struct Refusal {
        std::size_t systemsBefore = 0;
        std::string reason;
    };
    [[nodiscard]] const std::optional<Refusal>& firstRefusal() const { return firstRefusal_; }

private:
    void findCheaper(const Environment& environment);

    std::string region_;
    Instance node_;
    std::deque<SizeHistogram> files_;
    SizingRequest request_;
    std::vector<Values> variants_;
    std::vector<Target> targets_;
    std::deque<SizedSystem> list_;
    std::vector<double> sizeSums_; ///< Of each system, to tell most of them apart quickly.
    std::optional<Refusal> firstRefusal_;
};

/// Lets searches of similar jobs share their sizing, such as the cells of a map. They must have one catalogue
/// and one price book, and run on one thread.
class SizingMemory {
public:
    /// So many memories divide among them the room for the rows of a 32 × 32 map.
    explicit SizingMemory(std::size_t memories = 1) : room_(32'000 / memories) {}

    std::shared_ptr<const SizedSystems> gridOf(const Environment& environment, const SizingRequest& request,
                                               std::vector<Values> variants, std::vector<Target> targets);

private:
    std::multimap<std::pair<std::string_view, Bytes>, std::shared_ptr<const SizedSystems>>
        grids_;        ///< By service and data.
    std::size_t room_; ///< In systems.
    std::size_t systems_ = 0;
};

} // namespace stoker::training
