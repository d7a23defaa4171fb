#include "app/cli/option_argument.h"

#include "app/cli/output.h"
#include "core/analysis/sign_off/comparison.h"
#include "core/base/suggest.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace stoker {

Result<const Option*> optionArgument(const Advice& advice, const std::string& id) {
    if (id.empty()) {
        return advice.recommended ? advice.option(*advice.recommended) : nullptr;
    }
    if (const Option* option = advice.option(id)) {
        return option;
    }
    std::vector<std::string> ids;
    ids.reserve(advice.options.size());
    for (const Option& option : advice.options) {
        ids.push_back(option.id);
    }
    return badInput("--option", "There is no option " + inQuotes(id) + '.',
                    didYouMean(id, ids, "stoker-cli advise lists them."));
}

Result<Advised> adviseForOption(const std::string& argument, const std::string& id) {
    auto advised = adviseOnArgument(argument);
    if (!advised || advised->scenario.signOff.empty()) {
        return advised;
    }
    const auto repricing = reprice(advised->basis());
    if (!repricing) {
        return advised;
    }
    const PricedLayout& approved = repricing->before.chosen;
    const PricedLayout& today = repricing->after.chosen;
    if (id.empty() && advised->advice.recommended && advised->advice.recommended != today.id) {
        printNote(
            fmt::format("warning: This is today's best option, not the one that was signed off, {}. For "
                        "that, add --option {}.",
                        approved.name, printable(approved.id)));
    } else if (id == approved.id && advised->advice.option(id) == nullptr) {
        printWarnings(repricing->notes);
        Scenario scenario = advised->scenario;
        Layout& added = scenario.layouts.emplace_back(today.layout);
        added.id = id;
        added.current = false;
        auto advice = advise(scenario, advised->knowledge.catalog, advised->knowledge.prices);
        if (!advice) {
            return failure(advice);
        }
        advised->advice = std::move(*advice);
    }
    return advised;
}

} // namespace stoker
