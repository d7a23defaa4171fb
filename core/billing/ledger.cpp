#include "core/billing/ledger.h"

#include "core/catalog/key_hash.h"
#include "core/catalog/provider.h"

#include <algorithm>
#include <limits>

namespace stoker::inline billing {
namespace {

bool isSameCharge(const Meter& a, const Meter& b) {
    return isSameKey(a.item, b.item) && isSameKey(a.service, b.service) && isSameKey(a.region, b.region) &&
           a.ownPrice == b.ownPrice;
}

Money& totalFor(CostTotals& totals, Per per) {
    if (per == Per::Run) {
        return totals.run;
    }
    return per == Per::Month ? totals.month : totals.once;
}

/// An item without a price here still has the unit that it has elsewhere.
std::string unitElsewhere(const PriceBook& prices, std::string_view service, std::string_view item) {
    const auto found = std::ranges::find_if(
        prices.all(), [&](const Price& price) { return price.service == service && price.item == item; });
    if (found != prices.all().end()) {
        return found->unit;
    }
    return isComputeService(service) ? "hour" : "GB";
}

} // namespace

Money lowestPrice(std::span<const Price> bands) {
    return bands.empty() || bands.back().tierTo ? Money{}
                                                : std::ranges::min_element(bands, {}, &Price::usd)->usd;
}

Ledger::Ledger(const PriceBook& prices, std::string_view region, double runsPerMonth)
    : prices_(&prices), region_(region), runsPerMonth_(runsPerMonth) {
    constexpr std::size_t usualEntries = 24;
    entries_.reserve(usualEntries);
}

void Ledger::add(const Meter& meter, double times, const Heading& heading, std::string_view pricedAs) {
    // GPU time is always two lines, even when nothing waits.
    if (meter.quantity * times == 0 && heading.kind != CostKind::GpuWaiting) {
        return;
    }
    Entry added{meter, heading, pricedAs.empty() ? meter.item : pricedAs,
                heading.per == Per::Run ? 1 / runsPerMonth_ : 1};
    added.meter.quantity *= times;
    added.meter.region = meter.region.empty() ? region_ : meter.region;
    if (meter.bandedResources) {
        added.bandScale = *meter.bandedResources * times;
    }
    const auto same = std::ranges::find_if(entries_, [&](const Entry& entry) {
        return isSameCharge(entry.meter, added.meter) && entry.heading == heading;
    });
    // A negative quantity waives part of a charge, and is never a refund.
    if (same != entries_.end()) {
        same->meter.quantity = std::max(0.0, same->meter.quantity + added.meter.quantity);
    } else if (added.meter.quantity >= 0) {
        entries_.push_back(added);
    }
}

void Ledger::add(std::span<const Meter> meters, double times, const Heading& heading) {
    for (const Meter& meter : meters) {
        add(meter, times, heading);
    }
}

void Ledger::addRuns(const Ledger& other, double runs, Heading heading) {
    for (const Entry& entry : other.entries_) {
        if (entry.heading.per == Per::Run) {
            heading.purpose = entry.heading.purpose;
            add(entry.meter, runs, heading, entry.pricedAs);
        }
    }
}

bool Ledger::has(std::string_view item, Per per) const {
    return std::ranges::any_of(
        entries_, [&](const Entry& entry) { return entry.heading.per == per && entry.meter.item == item; });
}

Ledger Ledger::inMonth(int month) const {
    Ledger monthly(*prices_, region_, runsPerMonth_);
    for (Entry entry : entries_) {
        Heading& heading = entry.heading;
        if (month < heading.firstMonth ||
            month > (heading.per == Per::Once ? heading.firstMonth : heading.lastMonth)) {
            continue;
        }
        if (heading.per == Per::Run) {
            entry.meter.quantity *= runsPerMonth_;
            entry.bandScale *= runsPerMonth_;
        }
        heading.per = Per::Month;
        monthly.entries_.push_back(entry);
    }
    std::vector<Meter> sums;
    std::vector<std::size_t> sumOfEntry;
    for (const Entry& entry : monthly.entries_) {
        const auto sum =
            std::ranges::find_if(sums, [&](const Meter& each) { return isSameCharge(each, entry.meter); });
        sumOfEntry.push_back(static_cast<std::size_t>(sum - sums.begin()));
        if (sum == sums.end()) {
            sums.push_back(entry.meter);
        } else {
            sum->quantity += entry.meter.quantity;
        }
    }
    for (std::size_t index = 0; index < sumOfEntry.size(); ++index) {
        Entry& entry = monthly.entries_[index];
        const double whole = sums[sumOfEntry[index]].quantity;
        if (!entry.meter.bandedResources && whole > 0) {
            entry.meter.bandedResources = entry.bandScale = entry.meter.quantity / whole;
        }
    }
    return monthly;
}

std::span<const Price> Ledger::bandsOf(const Entry& entry) const {
    const Meter& meter = entry.meter;
    return meter.ownUnit.empty() ? prices_->find(meter.region, meter.service, entry.pricedAs)
                                 : std::span<const Price>();
}

template <typename Charge>
void Ledger::forEachBand(Charge charge) const {
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        const Meter& meter = entry->meter;
        const auto bands = bandsOf(*entry);
        if (bands.empty() || (bands.size() == 1 && !bands.front().tierTo)) {
            charge(*entry, meter.quantity, bands.empty() ? nullptr : &bands.front());
            continue;
        }
        // Earlier lines of the same item have used up the first bands.
        double from = 0;
        for (auto earlier = entries_.begin(); earlier != entry && !meter.bandedResources; ++earlier) {
            from += earlier->heading.per == entry->heading.per && isSameCharge(earlier->meter, meter)
                        ? earlier->meter.quantity
                        : 0;
        }
        double rest = meter.quantity;
        for (const Price& band : bands) {
            const double inBand = std::min(
                rest,
                band.tierTo.value_or(std::numeric_limits<double>::infinity()) * entry->bandScale - from);
            if (inBand > 0) {
                charge(*entry, inBand, &band);
                from += inBand;
                rest -= inBand;
            }
        }
        if (rest > 0) {
            charge(*entry, rest, nullptr);
        }
    }
}

KnownCost Ledger::sum(double runs, double billedMonths) const {
    KnownCost known;
    forEachBand([&](const Entry& entry, double quantity, const Price* price) {
        const std::optional<Money> each = price != nullptr ? price->usd : entry.meter.ownPrice;
        known.complete = known.complete && each;
        totalFor(known.totals, entry.heading.per) += each.value_or(Money{}) * quantity;
    });
    known.totals.total = known.totals.once + known.totals.month * billedMonths + known.totals.run * runs;
    return known;
}

KnownCost Ledger::leastSum(double runs, double billedMonths) const {
    KnownCost known;
    for (const Entry& entry : entries_) {
        const auto bands = bandsOf(entry);
        known.complete = known.complete && (!bands.empty() || entry.meter.ownPrice);
        const Money each = bands.empty() ? entry.meter.ownPrice.value_or(Money{}) : lowestPrice(bands);
        totalFor(known.totals, entry.heading.per) += each * entry.meter.quantity;
    }
    known.totals.total = known.totals.once + known.totals.month * billedMonths + known.totals.run * runs;
    return known;
}

Cost Ledger::itemize(double runs, double billedMonths) const {
    Cost cost{.runs = runs, .billedMonths = billedMonths};
    forEachBand([&](const Entry& entry, double quantity, const Price* price) {
        const Meter& meter = entry.meter;
        CostLine line{.service = std::string(meter.service),
                      .item = std::string(meter.item),
                      .region = std::string(meter.region),
                      .purpose = std::string(entry.heading.purpose),
                      .system = std::string(entry.heading.system),
                      .owner = std::string(entry.heading.owner),
                      .kind = entry.heading.kind,
                      .per = entry.heading.per,
                      .quantity = quantity,
                      .unit = std::string(meter.ownUnit),
                      .unitPrice = meter.ownPrice};
        if (price != nullptr) {
            line.unit = price->unit;
            line.unitPrice = price->usd;
            line.provenance = price->provenance;
            line.negotiated = price->negotiated;
        } else if (meter.ownPrice) {
            line.provenance = {.source = std::string(enteredPriceSource), .confidence = Confidence::Sourced};
        } else if (line.unit.empty()) {
            line.unit = unitElsewhere(*prices_, meter.service, entry.pricedAs);
        }
        if (line.unitPrice) {
            line.amount = *line.unitPrice * quantity;
        }
        cost.lines.push_back(std::move(line));
    });
    if (const KnownCost known = sum(runs, billedMonths); known.complete) {
        cost.totals = known.totals;
    }
    return cost;
}

} // namespace stoker::inline billing
