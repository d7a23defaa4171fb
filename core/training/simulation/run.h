#pragma once

#include "core/model/failures.h"
#include "core/model/latency.h"
#include "core/training/simulation/io_plan.h"

namespace stoker::training {

/// A layout with everything that it is evaluated on. All of it must outlive what is computed from it.
struct EvaluationInputs {
    const Context* context = nullptr;
    const std::optional<CommonCheckpointWrites>* saves = nullptr;
    const IoPlan* plan = nullptr;
    const Layout* layout = nullptr;

    [[nodiscard]] const Job& job() const { return context->job(); }
    [[nodiscard]] const ProvisionedStorage& provisioned() const { return *plan->provisioned; }
    [[nodiscard]] const DurableCopies& copies() const { return *plan->provisioned->copies; }

    /// Whether the storage is created and loaded for every run.
    [[nodiscard]] bool rebuildsEachRun() const {
        return provisioned().role == Role::Copy && layout->lifetime == Lifetime::PerRun;
    }
    /// Whether the home's own copy is read in every run, not only to pack or load once.
    [[nodiscard]] bool readsHomeEachRun() const;
    /// Where a checkpoint first becomes durable. The job must have checkpoints.
    [[nodiscard]] const CheckpointWrite& durableSave() const;
    [[nodiscard]] SaveSteps saveSteps() const;
};

/// One run of a layout.
struct Run {
    Timeline preparation; ///< Once, before the first.
    Timeline timeline;
    Feed feed;
    TrainingResult trained;
    PerStep<double> copied; ///< The files that took each step on their way to the nodes' drives.
    CheckpointOverhead checkpointOverhead;
    FailureLoss loss;
    Duration creditCeiling;

    [[nodiscard]] Duration startup() const { return timeline.waitingFor(Limit::Startup); }
};

Run simulate(const EvaluationInputs& inputs);

/// What a layout cannot beat under any way of saving. Its plan need only have its reads.
struct LeastTimes {
    Duration startup;
    Duration training;
    [[nodiscard]] Duration both() const { return startup + training; }
};
/// How much is cold depends on the lifetime. `Rough` leaves that out, and so holds for every lifetime.
enum class Closeness : std::uint8_t { Rough, Close };
LeastTimes leastTimesOf(const EvaluationInputs& inputs, Closeness closeness);
/// With the least that the layout's saves and restarts add. Its plan must be whole.
Duration leastRented(const EvaluationInputs& inputs, const LeastTimes& least);

Latency latencyOf(const EvaluationInputs& inputs, const Run& run);

} // namespace stoker::training
