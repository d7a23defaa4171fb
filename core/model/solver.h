#pragma once

#include "core/model/leg.h"

#include <span>
#include <vector>

namespace stoker::inline model {

/// The customers of a closed queueing network: the operations in flight, spread evenly over the nodes.
struct Readers {
    double nodes = 1;
    double inFlightPerNode = 1;
    double jobs = 1; ///< Identical jobs that share the shared resources, this one included.

    [[nodiscard]] double inFlight() const { return nodes * inFlightPerNode; }
};

enum class Credits : std::uint8_t { Spent, Available };

/// v in the queueing formula of solver.cpp. Random arrivals would give 1/2 (M/D/1), but readers that have
/// just queued together come back evenly spaced. Half of that fits an event simulation best.
inline constexpr double burstiness = 0.25;

/// Below this utilisation a resource only adds delay: more operations in flight is the cure, not more of it.
inline constexpr double limitingUtilization = 0.75;

/// One system's or one node's resource, with the demands of all legs summed.
struct Station {
    const Demand* declared = nullptr;
    Duration busy;
    double burst = 1; ///< The declared factor, until its credits are spent.

    [[nodiscard]] const Resource& resource() const { return *declared->resource; }
    [[nodiscard]] bool serves(const Demand& demand) const {
        // Nearly always both ids are views of one text, and comparing the addresses is quicker.
        return declared->resource == demand.resource && (declared->system.data() == demand.system.data()
                                                             ? declared->system.size() == demand.system.size()
                                                             : declared->system == demand.system);
    }
    [[nodiscard]] Duration serviceTime(Credits credits) const {
        return credits == Credits::Available ? busy / burst : busy;
    }
    /// A pool serves many at once, so nothing waits until it is full.
    [[nodiscard]] bool isPool() const { return std::holds_alternative<Slots>(declared->capacity); }
};

/// What the mean operation of a phase meets. It points into the legs added, which must outlive it.
class Network {
public:
    Network() { stations_.reserve(usualStations); }

    /// Adds a leg that `share` of the operations take.
    void add(const Leg& leg, double share = 1) {
        if (share > 0) {
            addTaken(leg, share);
        }
    }

    /// Holds one of its stations to the baseline from now on.
    void spendCredits(const Station& station);

    /// The time of one operation on an idle system.
    [[nodiscard]] Duration delay() const { return delay_; }
    [[nodiscard]] std::span<const Station> stations() const { return stations_; }
    [[nodiscard]] const Station* burstable() const;
    [[nodiscard]] Duration busy(const Resource& resource) const;

private:
    void addTaken(const Leg& leg, double share);

    static constexpr std::size_t usualStations = 16;
    Duration delay_;
    std::vector<Station> stations_;
    std::uint64_t met_ =
        0; ///< A bit for each address met. It spares most new resources a search of the stations.
};

struct Supply {
    Frequency rate;
    Limit limit = Limit::Latency;
    const Resource* tightest = nullptr; ///< Null where too few operations are in flight.
    TimeBasis basis;
};

/// The most operations a second that the readers can get, in a time that does not grow with their number.
Supply solve(const Network& network, const Readers& readers, Credits credits = Credits::Spent);

/// A time that the operations never beat, whatever the credits: nothing queues until a resource is full.
Duration leastTimeFor(double operations, const Network& network, const Readers& readers);

/// The share of a station's capacity in use when this job runs at `rate`.
double utilization(const Station& station, const Readers& readers, Frequency rate, Credits credits);

/// The mean time that an operation queues at a station that is not saturated.
Duration queueingDelay(const Station& station, const Readers& readers, Frequency rate, Credits credits);

} // namespace stoker::inline model
