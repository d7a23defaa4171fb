#include "core/analysis/sign_off/snapshot.h"

#include "core/analysis/sign_off/model_version.h"

#include <set>
#include <tuple>

namespace stoker {
namespace {

PriceBook pricesUsed(const Basis& basis, const Cost& cost) {
    const Job& job = basis.advice.job;
    // The instance's list price counts even beside the user's own, since it decides which type is picked.
    std::set<std::tuple<std::string_view, std::string_view, std::string_view>> items{
        {job.region, "ec2", job.cluster.priceItem}};
    if (job.cluster.pricePerHour) {
        items.emplace(job.region, "ec2", job.cluster.instance.type);
    }
    for (const CostLine& line : cost.lines) {
        items.emplace(line.region, line.service, line.item);
    }
    std::vector<Price> used;
    for (const auto& [region, service, item] : items) {
        std::ranges::copy(basis.prices.find(region, service, item), std::back_inserter(used));
    }
    return {basis.prices.version(), basis.prices.asOf(), std::move(used)};
}

std::optional<Winner> winnerOf(const Advice& advice) {
    const Option* option = advice.recommended ? advice.option(*advice.recommended) : nullptr;
    if (option == nullptr) {
        return std::nullopt;
    }
    return Winner{option->id, option->name, option->layout, option->cost.totals->total};
}

} // namespace

Snapshot snapshotOf(const Basis& basis, const Option& option) {
    return {.chosen = {.id = option.id,
                       .name = option.name,
                       .sentence = option.sentence,
                       .layout = option.layout,
                       .cost = option.cost,
                       .totalRange = option.ranges.total,
                       .run = option.figures.run,
                       .elapsed = option.figures.elapsed,
                       .elapsedRange = option.ranges.elapsed,
                       .gpuUtilization = option.figures.gpuUtilization},
            .winner = winnerOf(basis.advice),
            .workload = withoutSignOff(basis.scenario),
            .prices = pricesUsed(basis, option.cost),
            .model = modelVersion(basis.catalog)};
}

Scenario withoutSignOff(Scenario scenario) {
    scenario.signOff.clear();
    return scenario;
}

} // namespace stoker
