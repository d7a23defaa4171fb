#include "core/training/search/bounds.h"

#include "core/training/bill/node_charges.h"
#include "core/training/decision/loss.h"
#include "core/training/decision/objections.h"
#include "core/training/decision/work.h"

namespace stoker::training {
namespace {

/// Keeps a bound below what the same sum comes to when it is added up in another order.
constexpr double boundSlack = 1 - 1e-9;
/// Each cost line is rounded to ten places, whatever its size.
constexpr double roundedDollars = 1e-6;

Money priceOfLongerRuns(const Context& context) {
    const Money hourly = context.cluster().commitment ? Money{} : clusterHourPrice(context).value_or(Money{});
    return hourly * (context.job().usage.runs() * boundSlack);
}

} // namespace

Bounds::Bounds(const Context& context)
    : context_(&context), fastestRun_(context.fastestRun() * boundSlack),
      perHour_(priceOfLongerRuns(context)), delayPerHour_(delayPerHour(context)) {}

KnownCost Bounds::leastCost(const ProvisionedStorage& provisioned, const Layout& layout, Duration elapsed) {
    const double runs = context_->job().usage.runs();
    const double months = billedMonths(context_->job(), elapsed);
    if (provisioned.role != Role::Copy) {
        return fixedCharges(*context_, provisioned, layout, fastestRun_, elapsed).sum(runs, months);
    }
    const auto [entry, isNew] = copiesCosts_.try_emplace(provisioned.copies);
    if (isNew) {
        // No run is shorter, so none is billed for fewer months.
        entry->second = copiesCharges(*context_, *provisioned.copies, fastestRun_)
                            .sum(runs, billedMonths(context_->job(), fastestRun_));
    }
    const KnownCost own = copyCharges(*context_, provisioned, layout, elapsed).leastSum(runs, months);
    return {{.total = entry->second.totals.total + own.totals.total}, entry->second.complete && own.complete};
}

LowerBound Bounds::lowerBoundOf(const ProvisionedStorage& provisioned, const Layout& layout) {
    const Job& job = context_->job();
    LowerBound lowerBound;
    if (layout.lifetime == Lifetime::PerRun && provisioned.role == Role::Copy) {
        const bool loadsFirst = layout.preload && provisioned.load && !provisioned.isPerNode();
        lowerBound.unrented = provisioned.store.traits.createTime + provisioned.store.traits.deleteTime +
                              (loadsFirst ? provisioned.load->duration : Duration{});
    }
    const Duration elapsed = fastestRun_ + lowerBound.unrented * boundSlack;
    const KnownCost cost = leastCost(provisioned, layout, elapsed);
    const Money total =
        cost.totals.total * boundSlack - Money::fromDollars(roundedDollars * job.usage.runs());
    lowerBound.work = storageWorkOf(*context_, provisioned, layout).cost(job.usage) * boundSlack;
    lowerBound.loss = lossIfUnfit(*context_, provisioned, layout, fastestRun_) * boundSlack;
    lowerBound.byObjections = gradeByObjections(objectionsTo(*context_, provisioned, layout, elapsed));
    lowerBound.score = {.total = total,
                        .decision = total + lowerBound.work + lowerBound.loss,
                        .elapsed = elapsed,
                        .repacks = layout.sharded};
    grade(lowerBound.score, missesOf(*context_, fastestRun_, elapsed, total), cost.complete,
          provisioned.store.traits.advisable, lowerBound.byObjections);
    return lowerBound;
}

Score Bounds::scoreAfter(Duration rented, const LowerBound& lowerBound) const {
    rented = std::max(fastestRun_, rented * boundSlack);
    const Duration longer = paidTime(*context_, rented) - paidTime(*context_, fastestRun_);
    Score score{.total = lowerBound.score.total + perHour_ * (longer / units::hour),
                .elapsed = rented + lowerBound.unrented * boundSlack,
                .repacks = lowerBound.score.repacks};
    score.decision =
        score.total + lowerBound.work + lowerBound.loss + delayPerHour_ * hoursOfDelay(*context_, rented);
    grade(score, missesOf(*context_, rented, score.elapsed, score.total),
          lowerBound.score.grade != Grade::Unpriced, lowerBound.score.grade != Grade::NotAdvised,
          lowerBound.byObjections);
    return score;
}

Score Bounds::scoreAfter(Duration rented, const LowerBound& lowerBound,
                         const EvaluationInputs& inputs) const {
    Score score = scoreAfter(rented, lowerBound);
    score.decision += layoutWorkOf(inputs).cost(inputs.job().usage) * boundSlack - lowerBound.work;
    if (lowerBound.loss > Money{}) {
        score.decision += lossIfUnfit(*context_, inputs.provisioned(), *inputs.layout, rented) * boundSlack -
                          lowerBound.loss;
    }
    score.grade = isAdvisable(inputs) ? score.grade : std::max(score.grade, Grade::NotAdvised);
    return score;
}

Money Bounds::accessCostOf(const StorageSystem& store, const Layout& layout) const {
    return accessWorkOf(context_->job(), store, layout).cost(context_->job().usage) * boundSlack;
}

} // namespace stoker::training
