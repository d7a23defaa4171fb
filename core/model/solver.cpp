#include "core/model/solver.h"

#include <algorithm>
#include <cmath>

// Each resource is solved as the only queue of the network, and the least rate holds. That is exact for
// queues in series with constant service times, where all waiting gathers at the slowest.
//
// With n operations in flight, a time T for one operation on an idle system and a service time D, Little's
// law gives X (T + W) = n. An arrival finds the other n - 1 operations at their mean load ρ = X D (n - 1)/n,
// and waits W = v D ρ / (1 - ρ). That is a quadratic in the utilisation U = X D.
namespace stoker::inline model {
namespace {

struct Queue {
    Duration service;
    double customers = 1;
    double copies = 1; ///< How many such queues serve the job side by side.

    [[nodiscard]] double othersShare() const { return std::max(0.0, (customers - 1) / customers); }
};

Queue queueOf(const Station& station, const Readers& readers, Credits credits) {
    const Duration busy = station.serviceTime(credits);
    if (station.resource().scope != Scope::Shared) {
        return {busy, readers.inFlightPerNode, readers.nodes};
    }
    return {busy, readers.inFlight() * readers.jobs, 1 / readers.jobs};
}

double reachableUtilization(const Queue& queue, Duration delay) {
    const double time = std::max(1.0, delay / queue.service);
    const double others = queue.othersShare();
    const double linear = time + queue.customers * others;
    const double discriminant = linear * linear - 4 * others * (time - burstiness) * queue.customers;
    return std::min(1.0, 2 * queue.customers / (linear + std::sqrt(std::max(0.0, discriminant))));
}

} // namespace

void Network::addTaken(const Leg& leg, double share) {
    delay_ += leg.delay() * share;
    for (const Demand& demand : leg.demands) {
        const std::uint64_t mark = std::uint64_t{1}
                                   << (std::hash<const Resource*>()(demand.resource) / 16 % 64);
        const auto serves = [&](const Station& station) { return station.serves(demand); };
        const auto known = (met_ & mark) != 0 ? std::ranges::find_if(stations_, serves) : stations_.end();
        met_ |= mark;
        if (known == stations_.end()) {
            stations_.push_back({&demand, demand.busy * share, demand.burst.factor});
        } else {
            known->busy += demand.busy * share;
        }
    }
}

void Network::spendCredits(const Station& station) {
    stations_.at(static_cast<std::size_t>(&station - stations_.data())).burst = 1;
}

const Station* Network::burstable() const {
    const auto found =
        std::ranges::find_if(stations_, [](const Station& station) { return station.burst > 1; });
    return found == stations_.end() ? nullptr : &*found;
}

Duration Network::busy(const Resource& resource) const {
    const auto found = std::ranges::find_if(
        stations_, [&](const Station& station) { return &station.resource() == &resource; });
    return found == stations_.end() ? Duration{} : found->busy;
}

Supply solve(const Network& network, const Readers& readers, Credits credits) {
    Supply supply{.rate = network.delay() > Duration{} ? readers.inFlight() / network.delay()
                                                       : Frequency::unlimited()};
    Duration rated;
    Duration estimated = network.delay() / readers.inFlight();
    for (const Station& station : network.stations()) {
        const Queue queue = queueOf(station, readers, credits);
        // A resource this far from its limit would change the rate by less than a double can hold.
        if (queue.service <= network.delay() * 1e-100) {
            continue;
        }
        const Duration each = queue.service / queue.copies;
        Duration& longest = station.resource().isRated() ? rated : estimated;
        longest = std::max(longest, each);
        const double reached = station.isPool() ? 1 : reachableUtilization(queue, network.delay());
        if (const Frequency rate = reached / each; rate < supply.rate) {
            supply = reached >= limitingUtilization
                         ? Supply{rate, station.resource().limit, &station.resource()}
                         : Supply{rate};
        }
    }
    if (const Duration longer = std::max(rated, estimated); longer > Duration{}) {
        supply.basis = {rated / longer, estimated / longer};
    }
    return supply;
}

Duration leastTimeFor(double operations, const Network& network, const Readers& readers) {
    Duration each = network.delay() / readers.inFlight();
    for (const Station& station : network.stations()) {
        const Queue queue = queueOf(station, readers, Credits::Available);
        each = std::max(each, queue.service / queue.copies);
    }
    const Station* burstable = network.burstable();
    if (burstable == nullptr) {
        return each * operations;
    }
    // Beyond its baseline, a burstable resource can do no more than a full balance of credits buys.
    const Queue baseline = queueOf(*burstable, readers, Credits::Spent);
    const Burst& burst = burstable->declared->burst;
    return std::max(each * operations,
                    baseline.service / baseline.copies * operations - std::max(burst.ceiling, burst.whenNew));
}

double utilization(const Station& station, const Readers& readers, Frequency rate, Credits credits) {
    const Queue queue = queueOf(station, readers, credits);
    return rate * queue.service / queue.copies;
}

Duration queueingDelay(const Station& station, const Readers& readers, Frequency rate, Credits credits) {
    if (station.isPool()) {
        return {};
    }
    const Queue queue = queueOf(station, readers, credits);
    const double load = std::min(1.0, utilization(station, readers, rate, credits)) * queue.othersShare();
    return queue.service * (burstiness * load / (1 - load));
}

} // namespace stoker::inline model
