#pragma once

#include "core/training/simulation/evaluation.h"

namespace stoker::training {

/// Three points with these weights give the mean of a range that holds four values in five (Swanson's rule).
inline constexpr double weightOfEachEnd = 0.3;

/// What the model's error may add to the rented time, as a share. What moves every layout alike is left out.
double slownessByModel(const EvaluationInputs& inputs, const Run& run);

/// By how much the mean of a layout's cost, over what is uncertain about it, exceeds the best guess. Storage
/// that is faster than expected saves nothing once the GPUs are fed, so the mean is higher near a limit and
/// where a guess decides.
class CostOfDoubt {
public:
    explicit CostOfDoubt(const Context& likely);

    /// `score` is the layout's own, without any doubt.
    [[nodiscard]] Money of(const EvaluationInputs& inputs, const Run& run, const Score& score) const;
    /// The same, for one who has the layout's evaluation at the slow ends already. Null: it has none.
    [[nodiscard]] static Money given(const Evaluation* slow, const EvaluationInputs& inputs, const Run& run,
                                     const Score& score);
    /// No more than that, and without the second evaluation that it takes.
    [[nodiscard]] static Money leastOf(const EvaluationInputs& inputs, const Run& run, const Score& score);
    /// The evaluation's score, with the doubt in its decision.
    [[nodiscard]] Score addedTo(const Evaluation& evaluation) const;

private:
    Context slow_;
};

} // namespace stoker::training
