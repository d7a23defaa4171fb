#include "core/model/leg.h"

namespace stoker {
namespace {

void appendScaled(Leg& leg, const Leg& other, double times, bool sharedOnly) {
    for (Demand demand : other.demands) {
        if (!sharedOnly || demand.resource->scope == Scope::Shared) {
            demand.busy *= times;
            leg.demands.push_back(demand);
        }
    }
    for (Meter meter : other.meters) {
        meter.quantity *= times;
        leg.meters.push_back(meter);
    }
}

} // namespace

Leg& Leg::use(const Resource& resource, Bytes bytes, ByteRate capacity, Burst burst) {
    if (bytes > Bytes{} && capacity < ByteRate::unlimited()) {
        demands.push_back({&resource, bytes / capacity, capacity, burst});
    }
    return *this;
}

Leg& Leg::use(const Resource& resource, double operations, Frequency capacity) {
    if (operations > 0 && capacity < Frequency::unlimited()) {
        demands.push_back({&resource, operations / capacity, capacity});
    }
    return *this;
}

Leg& Leg::hold(const Resource& resource, Duration time, Slots slots) {
    if (time > Duration{}) {
        demands.push_back({&resource, time / slots.count, slots});
    }
    return *this;
}

Leg& Leg::meter(std::string_view service, std::string_view item, double quantity) {
    if (quantity > 0) {
        meters.push_back({service, item, quantity});
    }
    return *this;
}

Leg& Leg::add(const Leg& other, double times) {
    const Duration added = other.roundTrips * times;
    if (added > Duration{}) {
        spread = (roundTrips * spread + added * other.spread) / (roundTrips + added);
    }
    roundTrips += added;
    streaming += other.streaming * times;
    appendScaled(*this, other, times, false);
    return *this;
}

Leg& Leg::addLoad(const Leg& other, double times) {
    appendScaled(*this, other, times, true);
    return *this;
}

} // namespace stoker
