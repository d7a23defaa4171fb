#pragma once

#include "core/training/advice.h"
#include "core/training/decision/doubt.h"
#include "core/training/simulation/evaluation.h"
#include "core/training/simulation/figures.h"

#include <array>

namespace stoker::training {

/// The job as it might also turn out. Index 0 is the slow end, 1 the fast.
class Estimates {
public:
    explicit Estimates(const Context& likely);
    Estimates(const Estimates&) = delete;
    Estimates(Estimates&&) = delete;
    Estimates& operator=(const Estimates&) = delete;
    Estimates& operator=(Estimates&&) = delete;
    ~Estimates() = default;

    /// Every uncertain fact at one end of its range.
    [[nodiscard]] const std::array<Context, 2>& ofFacts() const { return ofFacts_; }
    /// The GPUs' own rate at one end of its range, where it is assumed.
    [[nodiscard]] const std::array<Context, 2>& ofGpus() const { return ofGpus_; }
    [[nodiscard]] const CostOfDoubt& costOfDoubt() const { return costOfDoubt_; }

private:
    std::array<Job, 2> jobs_;
    std::array<Context, 2> ofFacts_;
    std::array<Context, 2> ofGpus_;
    CostOfDoubt costOfDoubt_;
};

/// What measurements would have to cover to back a layout's figures.
struct OptionPaths {
    MeasuredPath reads;
    std::optional<MeasuredPath> saves;
};

OptionPaths pathsOf(const EvaluationInputs& inputs);
/// The first of them that no published measurement covers. A system that the user describes has none.
std::optional<MeasuredPath> unmeasuredPathOf(const EvaluationInputs& inputs);

/// The facts that hold the model's error for a layout's reads and for its saves.
ErrorFacts readingErrorFacts(const EvaluationInputs& inputs);
ErrorFacts checkpointErrorFacts(const EvaluationInputs& inputs);
ModelErrors modelErrorsOf(const EvaluationInputs& inputs);

/// What is uncertain about an option, and what that adds to its decision.
struct Spread {
    Ranges ranges;
    Money doubt;
};

Spread spreadOf(const Evaluation& evaluation, const Estimates& estimates);
/// One figure's, in the unit of `valueOf`.
Range<double> rangeOf(Figure figure, const Evaluation& evaluation, const Estimates& estimates);

} // namespace stoker::training
