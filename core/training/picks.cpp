#include "core/training/picks.h"

#include <functional>

namespace stoker::training {
namespace {

const Option* cheapestAmong(const std::vector<Option>& options) {
    const Option& least = *std::ranges::min_element(options, {}, [](const Option& each) {
        return std::pair(!each.cost.totals, each.cost.totals.value_or(CostTotals{}).total);
    });
    return least.cost.totals ? &least : nullptr;
}

class Picker {
public:
    explicit Picker(Advice& advice) : advice_(&advice) { advice.choices.clear(); }

    /// The best in the ranking that suits, unless it is like one that was picked.
    void pickFirst(std::string label, const std::function<bool(const Option&)>& suits) {
        if (const auto found = std::ranges::find_if(advice_->options, suits);
            found != advice_->options.end() && isNew(*found)) {
            pick(*found, std::move(label));
        }
    }

    void pick(const Option& option, std::string label) {
        if (advice_->addChoice(&option, std::move(label))) {
            picked_.push_back(&option);
        }
    }

    [[nodiscard]] bool isNew(const Option& option) const {
        return std::ranges::count(picked_, option.approach, &Option::approach) == 0;
    }
    [[nodiscard]] bool isOnNewService(const Option& option) const {
        return std::ranges::none_of(picked_, [&](const Option* each) {
            return each->layout.storage.service == option.layout.storage.service;
        });
    }

private:
    Advice* advice_;
    std::vector<const Option*> picked_;
};

} // namespace

void pickOptions(Advice& advice) {
    if (advice.options.empty()) {
        return;
    }
    const Option* cheapest = cheapestAmong(advice.options);
    const Option& leader = advice.options.front();
    Picker picker(advice);
    picker.pick(leader, advice.recommended ? "Recommended" : "Nearest");
    if (cheapest != nullptr) {
        advice.cheapest = cheapest->id;
        // A few cents less is no other choice.
        constexpr double noticeable = 0.01;
        if (!leader.cost.totals || leader.cost.totals->total - cheapest->cost.totals->total >
                                       std::max(Money::fromDollars(5), *leader.cost.added() * noticeable)) {
            picker.pick(*cheapest, cheapest->layout.current ? "Today, cheapest" : "Cheapest");
        }
    }
    if (const Option* today = advice.today()) {
        picker.pick(*today, "Today");
    }
    if (const Option* better = advice.betterWithQuota()) {
        picker.pick(*better, "With more quota");
    }
    if (leader.change && leader.change->kind == ChangeKind::Migrate) {
        const auto inPlace = std::ranges::find_if(advice.options, [](const Option& each) {
            return each.isEligible() && each.change->kind == ChangeKind::InPlace && each.change->from;
        });
        if (inPlace != advice.options.end()) {
            picker.pick(*inPlace, "In place");
        }
    }
    const auto sound = [](const Option& each) { return each.isEligible() && each.objections.empty(); };
    constexpr double clearlyLess = 0.9;
    picker.pickFirst("Faster", [&](const Option& each) {
        return sound(each) && each.figures.firstResult() < leader.figures.firstResult() * clearlyLess &&
               picker.isNew(each);
    });
    picker.pickFirst("No repacking", [&](const Option& each) {
        return sound(each) && leader.layout.sharded && !each.layout.sharded;
    });
    for (std::size_t count = 1; count < mostChoices; ++count) {
        picker.pickFirst("Another service", [&](const Option& each) {
            return each.isEligible() && picker.isOnNewService(each);
        });
    }
    for (std::size_t count = 1; count < mostChoices; ++count) {
        picker.pickFirst(advice.nextBestLabel(), [&](const Option& each) { return picker.isNew(each); });
    }
}

} // namespace stoker::training
