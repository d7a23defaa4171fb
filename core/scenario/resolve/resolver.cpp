#include "core/scenario/resolve/resolver.h"

#include "core/base/format.h"
#include "core/base/suggest.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>

namespace stoker::inline scenario {

std::vector<Assumption> Resolver::takeAssumptions() {
    std::multimap<const Input*, Assumption*> byInput;
    for (Assumption& each : assumptions_) {
        byInput.emplace(findInput(scenarioInputs(), each.key), &each);
    }
    std::vector<Assumption> sorted;
    std::ranges::transform(byInput, std::back_inserter(sorted),
                           [](const auto& each) { return std::move(*each.second); });
    assumptions_.clear();
    return sorted;
}

Result<std::string> Resolver::checkRegion(std::string_view key, std::string_view typed) const {
    std::string region = lowered(trimmed(typed));
    if (prices_->all().empty() || !providerOf(region).isCloud ||
        std::ranges::binary_search(prices_->all(), region, {}, &Price::region)) {
        return region;
    }
    std::vector<std::string> known = prices_->regions();
    const Provider& owner = providerOf(region);
    const auto isOwn = [&](const std::string& each) { return &providerOf(each) == &owner; };
    // Google's us-east1 is more often a slip for AWS's us-east-1.
    const bool lacksHyphen = std::ranges::any_of(known, [&](const std::string& each) {
        return replaced(each, {"-"}, "") == replaced(region, {"-"}, "");
    });
    if (owner.hasRegion(region) && &owner != providers().front() && !lacksHyphen) {
        std::erase_if(known, std::not_fn(isOwn));
        return badInput(
            std::string(key),
            fmt::format("The prices in force have none for {} of {}.", inQuotes(typed), owner.name),
            known.empty() ? "Adopt the bundled ones under Prices, or with: stoker-cli prices upgrade --apply"
                          : fmt::format("Import its price list, or use {}.", joinWords(known, "or")));
    }
    for (const Provider* provider : providers()) {
        if (!provider->isCloud) {
            known.emplace_back(provider->usualRegion);
        }
    }
    return badInput(std::string(key), inQuotes(typed) + " is not a region that Stoker has prices for.",
                    didYouMean(typed, known));
}

} // namespace stoker::inline scenario
