#pragma once

#include "core/advice/plan.h"
#include "core/model/failures.h"
#include "core/model/latency.h"

namespace stoker {

/// A layout with everything that it is evaluated on. All of it must outlive what is computed from it.
struct Design {
    const Context* context = nullptr;
    const std::optional<CommonSaves>* saves = nullptr;
    const Plan* plan = nullptr;
    const Layout* layout = nullptr;

    [[nodiscard]] const Job& job() const { return context->job(); }
    [[nodiscard]] const Site& site() const { return *plan->site; }
    [[nodiscard]] const Origin& origin() const { return *plan->site->origin; }

    /// Whether the storage is created and loaded for every run.
    [[nodiscard]] bool rebuildsEachRun() const {
        return site().role == Role::Copy && layout->lifetime == Lifetime::PerRun;
    }
    /// Whether the home's own copy is read in every run, not only to pack or load once.
    [[nodiscard]] bool readsHomeEachRun() const;
    /// Where a checkpoint first becomes durable. The job must have checkpoints.
    [[nodiscard]] const Save& durableSave() const;
};

/// One run of a design.
struct Run {
    Timeline preparation; ///< Once, before the first.
    Timeline timeline;
    Feed feed;
    Trained trained;
    PerStep<double> copied; ///< The files that took each step on their way to the nodes' drives.
    Saving saving;
    FailureLoss loss;
    Duration creditCeiling;

    [[nodiscard]] Duration startup() const { return timeline.waitingFor(Limit::Startup); }
};

Run simulate(const Design& design);

/// What a design cannot beat under any way of saving. Its plan need only have its reads.
struct LeastTimes {
    Duration startup;
    Duration training;
    [[nodiscard]] Duration both() const { return startup + training; }
};
/// How much is cold depends on the lifetime, so only `Free` gives times that hold for every lifetime.
enum class ColdReads : std::uint8_t { Free, Counted };
LeastTimes leastTimesOf(const Design& design, ColdReads cold);
/// With the least that the design's saves and restarts add.
Duration leastRented(const Design& design, const LeastTimes& least);

Latency latencyOf(const Design& design, const Run& run);

} // namespace stoker
