#include "core/training/decision/doubt.h"

#include "core/training/bill/node_charges.h"
#include "core/training/simulation/ranges.h"

#include <cmath>

namespace stoker::training {
namespace {

/// It grows with `atSlowEnd`, the dollars that the slow ends of the facts add.
Money doubtWith(double atSlowEnd, const EvaluationInputs& inputs, const Run& run, const Score& score) {
    const Context& context = *inputs.context;
    const Duration rented = run.timeline.rented();
    const Money hourly = clusterHourPrice(context).value_or(Money{});
    const double gpus = hourly.dollars() * context.job().usage.runs() * (rented / units::hour);
    const double whole = std::max(1.0, score.decision.dollars() - hourly.dollars() / context.nodes() *
                                                                      unusedReservedHours(context, rented));

    const double byFacts =
        whole * (std::pow(1 + atSlowEnd / whole, context.facts().number("calibration.range_share")) - 1);
    const double worse = std::hypot(byFacts, gpus * slownessByModel(inputs, run));
    // The other end lies as far off in ratio, but no run is billed less than the fastest.
    const Duration avoidable = paidTime(context, rented) - paidTime(context, context.fastestRun());
    const double better = std::min(worse * whole / (whole + worse), gpus * (avoidable / rented));
    return Money::fromDollars(weightOfEachEnd * std::max(0.0, worse - std::max(0.0, better)));
}

} // namespace

double slownessByModel(const EvaluationInputs& inputs, const Run& run) {
    ModelErrors errors = modelErrorsOf(inputs);
    errors.keepingUp = errors.reading.decoding = 0;
    const auto decides = [](const Phase& phase) { return rentsGpus(phase.kind); };
    return std::max(0.0, timeFactors(run.timeline.phases(), errors, decides).high - 1);
}

CostOfDoubt::CostOfDoubt(const Context& likely)
    : slow_(likely.job(), likely.catalog(), likely.prices(), Estimate::Slow) {}

Money CostOfDoubt::of(const EvaluationInputs& inputs, const Run& run, const Score& score) const {
    const auto slow = evaluate(slow_, *inputs.layout);
    return given(slow ? slow->get() : nullptr, inputs, run, score);
}

Money CostOfDoubt::given(const Evaluation* slow, const EvaluationInputs& inputs, const Run& run,
                         const Score& score) {
    return doubtWith(slow != nullptr ? std::max(0.0, (slow->score().decision - score.decision).dollars()) : 0,
                     inputs, run, score);
}

Money CostOfDoubt::leastOf(const EvaluationInputs& inputs, const Run& run, const Score& score) {
    return doubtWith(0, inputs, run, score);
}

Score CostOfDoubt::addedTo(const Evaluation& evaluation) const {
    Score score = evaluation.score();
    score.decision += of(evaluation.inputs(), evaluation.run(), score);
    return score;
}

} // namespace stoker::training
