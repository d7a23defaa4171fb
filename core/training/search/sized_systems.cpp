#include "core/training/search/sized_systems.h"

#include "core/billing/ledger.h"

#include <numeric>

namespace stoker::training {
namespace {

std::string_view regionOf(const Environment& environment, const SizingRequest& request) {
    return request.region.empty() ? environment.region() : request.region;
}

double sumOfSizes(const Values& settings) {
    double sum = 0;
    for (const auto& [key, value] : settings) {
        if (const auto* count = std::get_if<double>(&value)) {
            sum += *count;
        } else if (const auto* size = std::get_if<Bytes>(&value)) {
            sum += *size / units::byte;
        } else if (const auto* rate = std::get_if<ByteRate>(&value)) {
            sum += *rate * units::second / units::byte;
        }
    }
    return sum;
}

/// What `Bounds::lowerBoundOf` makes of a copy that is still empty, and what decides its family.
struct BoundTerms {
    const StorageSystem* store = nullptr;
    KnownCost storage;
    KnownCost throughput;

    [[nodiscard]] Money month() const { return storage.totals.total + throughput.totals.total; }
    [[nodiscard]] auto kind() const {
        const Traits& traits = store->traits;
        return std::tie(traits.durable, traits.onlyCaches, traits.advisable, traits.createdOnDemand,
                        traits.straightToGpu, traits.reach, traits.effort, traits.shortestThroughputRental,
                        traits.unmeasuredKind, traits.fetchesFromBucket, traits.fetchesFromNfs,
                        storage.complete, throughput.complete, traits.family, traits.clients);
    }
    [[nodiscard]] bool isNoWorseThan(const BoundTerms& other) const {
        const Traits& own = store->traits;
        const Traits& others = other.store->traits;
        return storage.totals.total <= other.storage.totals.total &&
               throughput.totals.total <= other.throughput.totals.total &&
               own.createTime + own.deleteTime <= others.createTime + others.deleteTime &&
               kind() == other.kind() && store->settings.text("name") == other.store->settings.text("name");
    }
};

KnownCost leastMonthOf(const Environment& environment, std::span<const Meter> meters) {
    Ledger ledger(environment.prices(), environment.region(), 1);
    ledger.add(meters, 1, {.per = Per::Month});
    return ledger.leastSum(1, 1);
}

} // namespace

SizedSystems::SizedSystems(const Environment& environment, const SizingRequest& request)
    : region_(regionOf(environment, request)), node_(*request.node), request_(request) {
    request_.region = region_;
    request_.node = &node_;
    for (Holding& holding : request_.contents.holdings) {
        holding.files = &files_.emplace_back(*holding.files);
    }
}

void SizedSystems::add(const Environment& environment, const Values& entered, const Target& target) {
    request_.entered = entered;
    request_.target = target;
    Sizing sizing = sizingFor(environment, request_);
    if (!sizing.problems().empty()) {
        if (!firstRefusal_) {
            firstRefusal_ = {list_.size(), sizing.problems().front().message};
        }
        return;
    }
    const double sum = sumOfSizes(sizing.settings());
    // A repeat is most likely of the last.
    for (std::size_t index = sizeSums_.size(); index-- > 0;) {
        if (sizeSums_[index] == sum && list_[index].store.settings == sizing.settings()) {
            return;
        }
    }
    sizeSums_.push_back(sum);
    SizedSystem& added = list_.emplace_back(SizedSystem{*provision(request_, std::move(sizing))});
    added.charges = monthlyChargesOf(added.store);
}

void SizedSystems::addGrid(const Environment& environment, std::vector<Values> variants,
                           std::vector<Target> targets) {
    variants_ = std::move(variants);
    targets_ = std::move(targets);
    for (const Values& variant : variants_) {
        for (const Target& target : targets_) {
            add(environment, variant, target);
        }
    }
    findCheaper(environment);
}

void SizedSystems::findCheaper(const Environment& environment) {
    std::vector<BoundTerms> terms;
    terms.reserve(list_.size());
    for (const SizedSystem& each : list_) {
        terms.push_back({&each.store, leastMonthOf(environment, each.charges.storage),
                         leastMonthOf(environment, each.charges.throughput)});
    }
    std::vector<std::size_t> byPrice(list_.size());
    std::iota(byPrice.begin(), byPrice.end(), 0);
    std::ranges::stable_sort(byPrice, {}, [&](std::size_t index) { return terms[index].month(); });
    for (auto each = byPrice.rbegin(); each != byPrice.rend(); ++each) {
        const auto cheaper = std::find_if(each + 1, byPrice.rend(), [&](std::size_t other) {
            return terms[other].isNoWorseThan(terms[*each]);
        });
        list_[*each].cheaper = cheaper == byPrice.rend() ? std::nullopt : std::optional(*cheaper);
    }
}

bool SizedSystems::answers(const Environment& environment, const SizingRequest& request,
                           const std::vector<Values>& variants, const std::vector<Target>& targets) const {
    return request.service == request_.service && request.client == request_.client &&
           request.id == request_.id && targets == targets_ && request.contents == request_.contents &&
           regionOf(environment, request) == region_ && *request.node == node_ && variants == variants_;
}

std::shared_ptr<const SizedSystems> SizingMemory::gridOf(const Environment& environment,
                                                         const SizingRequest& request,
                                                         std::vector<Values> variants,
                                                         std::vector<Target> targets) {
    const std::pair key(request.service->id(), request.contents.data());
    const auto [first, last] = grids_.equal_range(key);
    const auto known = std::find_if(first, last, [&](const auto& each) {
        return each.second->answers(environment, request, variants, targets);
    });
    if (known != last) {
        return known->second;
    }
    const auto grid = std::make_shared<SizedSystems>(environment, request);
    grid->addGrid(environment, std::move(variants), std::move(targets));
    // A map comes back to its rows in turn, so the oldest are as useful as the newest.
    if (systems_ < room_) {
        systems_ += grid->list().size() + 1;
        grids_.emplace(key, grid);
    }
    return grid;
}

} // namespace stoker::training
