#include "core/training/simulation/ranges.h"

#include "core/training/bill/node_charges.h"

#include <cmath>
#include <ranges>

namespace stoker::training {
namespace {

// Three independent doubts make a range: the facts' ranges, the GPUs' own rate, and the error that the model
// has shown against measurements of the same kind.

/// A measurement of the user's own system counts for as much as several published ones.
constexpr double ownMeasurement = 2;

enum class GpuRate : std::uint8_t { Uncertain, Likely };

Job withGpuRate(Job job, Frequency rate) {
    // Where the compute time was entered, faster GPUs get through more epochs in it.
    if (job.training.computeTimeEntered) {
        job.training.epochs *= rate / job.training.samplesPerGpu;
    }
    job.training.samplesPerGpu = rate;
    return job;
}

/// Measurements of others' own systems say nothing of the one that the user describes.
double sourcesBacking(const MeasuredPath& path, const EvaluationInputs& inputs) {
    const bool described = findTerm<ServiceInfo>(path.service)->kind == ServiceKind::Described;
    return described ? 0 : sourcesOf(path, inputs.context->facts());
}

Range<double> inverse(Range<double> factors) {
    return {1 / factors.high, 1 / factors.low};
}

class Uncertainty {
public:
    Uncertainty(const Evaluation& likely, const Estimates& estimates)
        : likely_(&likely), estimates_(&estimates) {
        const EvaluationInputs& inputs = likely.inputs();
        const Facts& facts = inputs.context->facts();
        const Training& training = inputs.job().training;
        factsShare_ = facts.number("calibration.range_share");
        errors_ = modelErrorsOf(inputs);
        for (std::size_t end = 0; end < 2; ++end) {
            if (auto other = evaluate(estimates.ofFacts().at(end), likely.layout())) {
                slow_ = end == 0 ? other->get() : slow_;
                ofFacts_.push_back(std::move(*other));
            }
            if (training.samplesPerGpuRange.low < training.samplesPerGpuRange.high) {
                if (auto other = evaluate(estimates.ofGpus().at(end), likely.layout())) {
                    ofGpus_.push_back(std::move(*other));
                }
            }
        }
    }

    [[nodiscard]] Money costOfDoubt() const {
        return CostOfDoubt::given(slow_, likely_->inputs(), likely_->run(), likely_->score());
    }

    [[nodiscard]] Range<double> of(Figure figure, GpuRate gpuRate = GpuRate::Uncertain) const {
        const double value = valueOf(figure, *likely_);
        if (value <= 0) {
            return {value, value};
        }
        const auto doubtAmong = [&](const std::vector<std::unique_ptr<Evaluation>>& others, double weight) {
            Doubt doubt{.weight = weight};
            for (const auto& other : others) {
                doubt.include(valueOf(figure, *other) / value);
            }
            return doubt;
        };
        Range<double> range = rangeAround(value, {doubtAmong(ofFacts_, factsShare_),
                                                  doubtAmong(ofGpus_, gpuRate == GpuRate::Uncertain ? 1 : 0),
                                                  {modelFactors(figure)}});
        if (figure == Figure::GpuUtilization) {
            range.high = std::min(1.0, range.high);
        } else if (figure == Figure::Run) {
            // However fast the storage, a run cannot beat the fastest GPUs.
            range.low = std::clamp(estimates_->ofGpus()[1].computeTime() / units::second, range.low, value);
        }
        return range;
    }

    template <typename T>
    [[nodiscard]] Range<T> quantity(Figure figure, GpuRate gpuRate = GpuRate::Uncertain) const {
        const Range<double> range = of(figure, gpuRate);
        return {T::fromBaseUnits(range.low), T::fromBaseUnits(range.high)};
    }

    [[nodiscard]] Range<Money> money(Figure figure, Money CostTotals::* part,
                                     GpuRate gpuRate = GpuRate::Uncertain) const {
        const double value = valueOf(figure, *likely_);
        const Range<double> range = of(figure, gpuRate);
        // Scaling the exact amount keeps it inside its own range.
        const Money exact = likely_->knownCost().totals.*part;
        return value > 0 ? Range<Money>{exact * (range.low / value), exact * (range.high / value)}
                         : Range<Money>{};
    }

private:
    [[nodiscard]] Range<double> factorsOf(const std::function<bool(const Phase&)>& counts) const {
        return timeFactors(likely_->run().timeline.phases(), errors_, counts);
    }

    [[nodiscard]] Range<double> rentedFactors() const {
        return factorsOf([](const Phase& phase) { return rentsGpus(phase.kind); });
    }

    [[nodiscard]] Range<double> lastEpochFactors() const {
        const auto& phases = likely_->run().timeline.phases();
        const Phase* last = &*std::ranges::find_if(phases | std::views::reverse,
                                                   [](const Phase& phase) { return phase.epochs > 0; });
        return factorsOf([=](const Phase& phase) { return &phase == last; });
    }

    /// The GPUs' part of a bill moves with their time. The rest is as sure as the counts behind it.
    [[nodiscard]] Range<double> costFactors(Figure figure, Money amount, double runs) const {
        const Context& context = *likely_->inputs().context;
        // A reservation is paid whether or not the GPUs wait.
        const Duration rented = likely_->run().timeline.rented();
        const bool committed = context.cluster().commitment && figure != Figure::RunCost;
        const double unused = committed ? unusedReservedHours(context, rented) / context.nodes() : 0;
        const double gpus =
            clusterHourPrice(context).value_or(Money{}).dollars() * (runs * (rented / units::hour) + unused);
        const double share = std::min(1.0, gpus / amount.dollars());
        const Range<double> time = committed ? Range<double>{1, 1} : rentedFactors();
        const Range<double> rest = doubtOfError(errors_.keepingUp).factors;
        return {share * time.low + (1 - share) * rest.low, share * time.high + (1 - share) * rest.high};
    }

    /// What the model's own error could make of a figure.
    [[nodiscard]] Range<double> modelFactors(Figure figure) const {
        const CostTotals& totals = likely_->knownCost().totals;
        switch (figure) {
        case Figure::Total:
            return costFactors(figure, totals.total, likely_->inputs().job().usage.runs());
        case Figure::RunCost:
            return costFactors(figure, totals.run, 1);
        case Figure::OnceCost:
            return costFactors(figure, totals.once, 0);
        case Figure::MonthCost:
            return {1, 1};
        case Figure::Elapsed:
            return factorsOf([](const Phase& /*phase*/) { return true; });
        case Figure::Run:
            return rentedFactors();
        case Figure::GpuUtilization:
            return inverse(rentedFactors());
        case Figure::FirstEpoch:
            return factorsOf([](const Phase& phase) { return phase.kind == PhaseKind::FirstEpoch; });
        case Figure::LastEpoch:
            return lastEpochFactors();
        case Figure::ReadRate:
            return inverse(lastEpochFactors());
        case Figure::CheckpointPause:
            return errors_.checkpoints.factorsFor(likely_->run().checkpointOverhead.basis);
        case Figure::CheckpointRestore:
            return errors_.checkpoints.factorsFor(likely_->inputs().durableSave().restore.basis);
        case Figure::LatencyP50:
        case Figure::LatencyP99:
            return doubtOfError(errors_.reading.estimated).factors;
        case Figure::Preparation:
            return timeFactors(likely_->run().preparation.phases(), errors_,
                               [](const Phase& /*phase*/) { return true; });
        case Figure::Startup:
            break;
        }
        return factorsOf(
            [](const Phase& phase) { return rentsGpus(phase.kind) && phase.kind < PhaseKind::FirstEpoch; });
    }

    const Evaluation* likely_;
    const Estimates* estimates_;
    const Evaluation* slow_ = nullptr;
    double factsShare_ = 0;
    ModelErrors errors_;
    std::vector<std::unique_ptr<Evaluation>> ofFacts_;
    std::vector<std::unique_ptr<Evaluation>> ofGpus_;
};

} // namespace

Estimates::Estimates(const Context& likely)
    : jobs_{withGpuRate(likely.job(), likely.job().training.samplesPerGpuRange.low),
            withGpuRate(likely.job(), likely.job().training.samplesPerGpuRange.high)},
      ofFacts_{Context(likely.job(), likely.catalog(), likely.prices(), Estimate::Slow),
               Context(likely.job(), likely.catalog(), likely.prices(), Estimate::Fast)},
      ofGpus_{Context(jobs_[0], likely.catalog(), likely.prices()),
              Context(jobs_[1], likely.catalog(), likely.prices())},
      costOfDoubt_(likely) {}

OptionPaths pathsOf(const EvaluationInputs& inputs) {
    const Layout& layout = *inputs.layout;
    OptionPaths paths{{layout.storage.service, layout.client->id, layout.preload ? "read" : "first_touch"}};
    if (*inputs.saves) {
        paths.saves = inputs.durableSave().path;
    }
    return paths;
}

std::optional<MeasuredPath> unmeasuredPathOf(const EvaluationInputs& inputs) {
    const OptionPaths paths = pathsOf(inputs);
    if (sourcesBacking(paths.reads, inputs) == 0) {
        return paths.reads;
    }
    return paths.saves && sourcesBacking(*paths.saves, inputs) == 0 ? paths.saves : std::nullopt;
}

ErrorFacts readingErrorFacts(const EvaluationInputs& inputs) {
    return errorFacts(WorkKind::Reading, inputs.layout->hasMeasuredReads()
                                             ? ownMeasurement
                                             : sourcesBacking(pathsOf(inputs).reads, inputs));
}

ErrorFacts checkpointErrorFacts(const EvaluationInputs& inputs) {
    const auto path = pathsOf(inputs).saves;
    const double published = path ? sourcesOf(*path, inputs.context->facts()) : 0;
    return errorFacts(WorkKind::Checkpoint, inputs.layout->hasMeasuredSaves() ? ownMeasurement : published);
}

ModelErrors modelErrorsOf(const EvaluationInputs& inputs) {
    const Facts& facts = inputs.context->facts();
    return {.reading = ModelError::of(readingErrorFacts(inputs), facts),
            .keepingUp = facts.number(keepingUpErrorFact),
            .checkpoints = ModelError::of(checkpointErrorFacts(inputs), facts),
            .other = ModelError::of(errorFacts(WorkKind::Reading, 0), facts)};
}

Range<double> rangeOf(Figure figure, const Evaluation& evaluation, const Estimates& estimates) {
    return Uncertainty(evaluation, estimates).of(figure);
}

Spread spreadOf(const Evaluation& evaluation, const Estimates& estimates) {
    const Uncertainty uncertainty(evaluation, estimates);
    const Ranges ranges{
        .run = uncertainty.quantity<Duration>(Figure::Run),
        .elapsed = uncertainty.quantity<Duration>(Figure::Elapsed),
        .preparation = uncertainty.quantity<Duration>(Figure::Preparation),
        .startup = uncertainty.quantity<Duration>(Figure::Startup),
        .firstEpoch = uncertainty.quantity<Duration>(Figure::FirstEpoch),
        .lastEpoch = uncertainty.quantity<Duration>(Figure::LastEpoch),
        .checkpointPause = uncertainty.quantity<Duration>(Figure::CheckpointPause),
        .checkpointRestore = uncertainty.quantity<Duration>(Figure::CheckpointRestore),
        .latencyP50 = uncertainty.quantity<Duration>(Figure::LatencyP50),
        .latencyP99 = uncertainty.quantity<Duration>(Figure::LatencyP99),
        .readRate = uncertainty.quantity<ByteRate>(Figure::ReadRate),
        .gpuUtilization = uncertainty.of(Figure::GpuUtilization),
        .total = uncertainty.money(Figure::Total, &CostTotals::total),
        .runCost = uncertainty.money(Figure::RunCost, &CostTotals::run),
        .onceCost = uncertainty.money(Figure::OnceCost, &CostTotals::once),
        .totalAtLikelyGpuRate = uncertainty.money(Figure::Total, &CostTotals::total, GpuRate::Likely),
        .elapsedAtLikelyGpuRate = uncertainty.quantity<Duration>(Figure::Elapsed, GpuRate::Likely)};
    return {ranges, uncertainty.costOfDoubt()};
}

} // namespace stoker::training
