#include "core/analysis/sign_off/changes.h"

#include "core/analysis/sign_off/sign_off.h"
#include "core/base/format.h"
#include "core/storage/registry.h"

#include <cmath>

namespace stoker {
namespace {

/// As the file has it, so that a value does not differ from itself once saved and opened.
std::optional<std::string> enteredText(const Input& input, const Scenario& scenario) {
    const Value* value = scenario.values.find(input.key);
    return value != nullptr ? std::optional(inputText(input, *value)) : std::nullopt;
}

std::string writtenLayouts(const Scenario& scenario) {
    return writeScenario({.layouts = scenario.layouts}, serviceInputs());
}

std::optional<std::string> layoutNames(const Scenario& scenario) {
    std::vector<std::string> names;
    names.reserve(scenario.layouts.size());
    for (const Layout& layout : scenario.layouts) {
        names.push_back(layout.id.empty() ? layout.storage.service : layout.id);
    }
    return names.empty() ? "none" : joinWords(names, "and");
}

} // namespace

std::vector<InputChange> inputChanges(const Scenario& before, const Scenario& after) {
    std::vector<InputChange> changes;
    for (const Input& input : scenarioInputs()) {
        InputChange change{std::string(input.key), std::string(input.label), enteredText(input, before),
                           enteredText(input, after)};
        if (change.before != change.after && input.key != "name" && input.key != "description") {
            changes.push_back(std::move(change));
        }
    }
    if (writtenLayouts(before) != writtenLayouts(after)) {
        InputChange change{"layouts", "Your layouts", layoutNames(before), layoutNames(after)};
        change.after->append(change.before == change.after ? ", edited" : "");
        changes.push_back(std::move(change));
    }
    return changes;
}

bool isEditedSince(const SignOff& signOff, const Scenario& scenario) {
    return !inputChanges(signOff.design.workload, scenario).empty();
}

std::vector<PriceMove> priceChanges(const PriceBook& before, const PriceBook& after) {
    std::vector<PriceMove> changes;
    for (const Price& price : before.all()) {
        // The bands may have been cut anew: this is the one in which the old band began.
        std::optional<Money> now;
        for (const Price& band : after.find(price.region, price.service, price.item)) {
            if (band.tierFrom.value_or(0) <= price.tierFrom.value_or(0)) {
                now = band.usd;
            }
        }
        if (now != price.usd) {
            changes.push_back({price, now});
        }
    }
    return changes;
}

std::vector<ChargeChange> chargeChanges(const Cost& before, const Cost& after) {
    std::vector<ChargeChange> changes;
    if (!before.totals || !after.totals) {
        return changes;
    }
    const auto addLines = [&](const Cost& cost, Money ChargeChange::* side) {
        for (const CostLine& line : cost.lines) {
            // The GPUs' purpose ends in the number of nodes, which may be what changed.
            const std::string purpose = line.purpose.substr(0, line.purpose.find(':'));
            auto same = std::ranges::find_if(changes, [&](const ChargeChange& each) {
                return each.service == line.service && each.item == line.item && each.purpose == purpose;
            });
            if (same == changes.end()) {
                same = changes.insert(same, {line.service, line.item, purpose});
            }
            (*same).*side += cost.overAllRuns(line);
        }
    };
    addLines(before, &ChargeChange::before);
    addLines(after, &ChargeChange::after);
    std::erase_if(changes, [](const ChargeChange& each) { return each.before == each.after; });
    std::ranges::stable_sort(changes, std::greater{}, [](const ChargeChange& each) {
        return std::abs((each.after - each.before).dollars());
    });
    return changes;
}

} // namespace stoker
