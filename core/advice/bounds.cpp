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
    const Money listed = bands.empty() || bands.back().tierTo ? Money{} : std::ranges::min(bands, {}, &Price::usd).usd;
    return cluster.pricePerHour.value_or(listed);
}

} // namespace

Bounds::Bounds(const Context& context)
    : context_(&context), fastestRun_(context.fastestEpoch() * context.job().training.epochs * boundSlack),
      perHour_(leastHourlyPrice(context) * (context.nodes() * context.job().usage.runs() * boundSlack)),
      billingStep_(context.job().cluster.purchase == Purchase::CapacityBlock
                       ? context.facts().time("checkpoint.capacity_block_step")
                       : Duration{}) {}

Floor Bounds::floorOf(const Site& site, const Layout& layout) const {
    const Job& job = context_->job();
    Floor floor;
    if (layout.lifetime == Lifetime::PerRun && site.role == Role::Copy) {
        const bool loadsFirst = layout.preload && site.load && !site.isPerNode();
        floor.unrented = site.store.traits.createTime + site.store.traits.deleteTime +
                         (loadsFirst ? site.load->duration : Duration{});
    }
    const Duration elapsed = fastestRun_ + floor.unrented * boundSlack;
    const KnownCost cost = fixedCharges(*context_, site, layout, fastestRun_, elapsed)
                               .sum(job.usage.runs(), billedMonths(job, elapsed));
    const Money total = cost.totals.total * boundSlack - Money::fromDollars(roundedDollars * job.usage.runs());
    floor.score = {.total = total, .elapsed = elapsed, .work = {.repacks = layout.sharded}};
    grade(floor.score, missesOf(*context_, fastestRun_, elapsed, total), cost.complete,
          site.store.traits.advisable);
    return floor;
}

Score Bounds::scoreAfter(Duration rented, const Floor& floor, const Design& design) const {
    rented = std::max(fastestRun_, rented * boundSlack);
    Score score{.total = floor.score.total + perHour_ * ((billedFor(rented) - billedFor(fastestRun_)) / units::hour),
                .elapsed = rented + floor.unrented * boundSlack,
                .work = workOf(design)};
    grade(score, missesOf(*context_, rented, score.elapsed, score.total), floor.score.grade != Grade::Unpriced,
          isAdvisable(design));
    return score;
}

Duration Bounds::billedFor(Duration rented) const {
    return billingStep_ > Duration{} ? billingStep_ * std::ceil(rented / billingStep_) : rented;
}

} // namespace stoker
