#include "core/advice/bounds.h"

namespace stoker {
namespace {

/// Keeps a bound below what the same sum comes to when it is added up in another order.
constexpr double boundSlack = 1 - 1e-9;
/// Each cost line is rounded to ten places, whatever its size.
constexpr double roundedDollars = 1e-6;

Money leastHourlyPrice(const Context& context) {
    const Cluster& cluster = context.job().cluster;
    const auto bands = context.prices().find(context.job().region, "ec2", cluster.priceItem);
    return cluster.pricePerHour.value_or(lowestPrice(bands));
}

} // namespace

Bounds::Bounds(const Context& context)
    : context_(&context), fastestRun_(context.fastestEpoch() * context.job().training.epochs * boundSlack),
      perHour_(leastHourlyPrice(context) * (context.nodes() * context.job().usage.runs() * boundSlack)),
      billingStep_(context.job().cluster.purchase == Purchase::CapacityBlock
                       ? context.facts().time("checkpoint.capacity_block_step")
                       : Duration{}) {}

KnownCost Bounds::leastCost(const Site& site, const Layout& layout, Duration elapsed) {
    const double runs = context_->job().usage.runs();
    const double months = billedMonths(context_->job(), elapsed);
    if (site.role != Role::Copy) {
        return fixedCharges(*context_, site, layout, fastestRun_, elapsed).sum(runs, months);
    }
    const auto [entry, isNew] = origins_.try_emplace(site.origin);
    if (isNew) {
        // No run is shorter, so none is billed for fewer months.
        entry->second = originCharges(*context_, *site.origin, fastestRun_)
                            .sum(runs, billedMonths(context_->job(), fastestRun_));
    }
    const KnownCost own = copyCharges(*context_, site, layout, elapsed).leastSum(runs, months);
    return {{.total = entry->second.totals.total + own.totals.total}, entry->second.complete && own.complete};
}

Floor Bounds::floorOf(const Site& site, const Layout& layout) {
    const Job& job = context_->job();
    Floor floor;
    if (layout.lifetime == Lifetime::PerRun && site.role == Role::Copy) {
        const bool loadsFirst = layout.preload && site.load && !site.isPerNode();
        floor.unrented = site.store.traits.createTime + site.store.traits.deleteTime +
                         (loadsFirst ? site.load->duration : Duration{});
    }
    const Duration elapsed = fastestRun_ + floor.unrented * boundSlack;
    const KnownCost cost = leastCost(site, layout, elapsed);
    const Money total =
        cost.totals.total * boundSlack - Money::fromDollars(roundedDollars * job.usage.runs());
    floor.score = {.total = total, .elapsed = elapsed, .work = {.repacks = layout.sharded}};
    grade(floor.score, missesOf(*context_, fastestRun_, elapsed, total), cost.complete,
          site.store.traits.advisable);
    return floor;
}

Score Bounds::scoreAfter(Duration rented, const Floor& floor) const {
    rented = std::max(fastestRun_, rented * boundSlack);
    Score score{.total = floor.score.total +
                         perHour_ * ((billedFor(rented) - billedFor(fastestRun_)) / units::hour),
                .elapsed = rented + floor.unrented * boundSlack,
                .work = floor.score.work};
    grade(score, missesOf(*context_, rented, score.elapsed, score.total),
          floor.score.grade != Grade::Unpriced, floor.score.grade != Grade::NotAdvised);
    return score;
}

Score Bounds::scoreAfter(Duration rented, const Floor& floor, const Design& design) const {
    Score score = scoreAfter(rented, floor);
    score.work = workOf(design);
    score.grade = isAdvisable(design) ? score.grade : std::max(score.grade, Grade::NotAdvised);
    return score;
}

Duration Bounds::billedFor(Duration rented) const {
    return billingStep_ > Duration{} ? billingStep_ * std::ceil(rented / billingStep_) : rented;
}

} // namespace stoker
