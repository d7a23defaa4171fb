#include "app/cli/arguments/advised_argument.h"

#include "app/cli/arguments/scenario_argument.h"
#include "app/cli/output.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/report/training/answer/answer.h"
#include "core/sign_off/comparison.h"
#include "core/sign_off/rework.h"

#include <QString>
#include <fmt/format.h>

#include <set>

namespace stoker::cli {
namespace {

/// Those whose prices a training job in a cloud can use, sorted. Empty for a scenario that may use any.
std::vector<std::string> regionsOf(const Scenario& scenario) {
    std::set<std::string> regions;
    for (const char* key : {"region", "dataset.region"}) {
        const std::string region = lowered(trimmed(scenario.values.text(key)));
        if (!region.empty() || regions.empty()) {
            // The usual region has every item, and so the unit of any that has no price here.
            const std::string usual(providerOf(region).usualRegion);
            regions.insert({usual, region.empty() ? usual : region});
        }
    }
    const bool isPlain =
        scenario.kind == DocumentKind::Training && scenario.signOff.empty() &&
        std::ranges::all_of(regions, [](const std::string& each) { return providerOf(each).isCloud; });
    return isPlain ? std::vector(regions.begin(), regions.end()) : std::vector<std::string>();
}

bool restsOnPrices(AnyAdvice advice) {
    return advice.leader() != nullptr && !decidingPrices(advice, *advice.leader()).empty();
}

template <typename Adviser>
Result<Advised> adviseWith(const std::string& argument, Adviser adviser, Needs needs = Needs::Everything) {
    const auto file = readScenarioFile(argument);
    if (!file) {
        return failure(file);
    }
    const auto adviseIn = [&](std::span<const std::string> regions) {
        return pricing::loadReferenceData(pricing::PriceLocations::standard(), regions)
            .and_then([&](pricing::ReferenceData&& data) -> Result<Advised> {
                auto advice = adviser(file->scenario, data.catalog, data.prices);
                if (!advice) {
                    printWarnings(regions.empty() ? data.warnings : std::vector<std::string>());
                    return tl::unexpected(inScenarioArgument(argument, advice.error()));
                }
                return Advised{std::move(data), std::move(*advice), file->scenario, file->bytes};
            });
    };
    const std::vector<std::string> regions =
        needs == Needs::OwnRegions ? regionsOf(file->scenario) : std::vector<std::string>();
    auto advised = adviseIn(regions);
    // An error suggests what other regions have, and advice on no price takes the date of the whole list.
    if (!regions.empty() && !(advised && restsOnPrices(advised->advice))) {
        advised = adviseIn({});
    }
    if (advised) {
        printWarnings(advised->referenceData.warnings);
        printWarnings(report::graveWarnings(advised->advice));
    }
    return advised;
}

} // namespace

Result<Advised> adviseOnArgument(const std::string& argument, Search search, Needs needs) {
    return adviseWith(argument, [search](const auto&... given) { return adviseOn(given..., search); }, needs);
}

Result<Advised> adviseForRepricing(const std::string& argument) {
    return adviseWith(argument, sign_off::adviseWithoutUnfit);
}

Result<const CommonOption*> optionArgument(AnyAdvice advice, const std::string& id) {
    if (id.empty()) {
        return advice.recommended();
    }
    if (const CommonOption* option = advice.option(id)) {
        return option;
    }
    const std::vector<const CommonOption*> options = advice.options();
    if (const std::size_t place = QString::fromStdString(id).toUInt();
        place >= 1 && place <= options.size()) {
        return options[place - 1];
    }
    std::vector<std::string> ids;
    std::ranges::transform(options, std::back_inserter(ids), &CommonOption::id);
    return badInput(
        "--option", "There is no option " + inQuotes(id) + '.',
        didYouMean(id, ids,
                   fmt::format("Give its id, or its place in the ranking, from 1 to {}.", options.size())));
}

Result<Advised> adviseForOption(const std::string& argument, std::string& id, Preferred preferred) {
    auto advised = adviseOnArgument(argument);
    if (!advised || advised->scenario.signOff.empty()) {
        return advised;
    }
    const auto repricing = sign_off::reprice(advised->basis());
    if (!repricing) {
        return advised;
    }
    const sign_off::PricedLayout& approved = repricing->before.chosen;
    const sign_off::PricedLayout& today = repricing->after.chosen;
    if (id.empty() && preferred == Preferred::SignedOff && repricing->inputs.empty()) {
        id = approved.id;
        printNote(fmt::format("This is the design that was signed off, {}.", approved.name));
    }
    const AnyAdvice shown = advised->advice;
    if (id.empty() && shown->recommended && shown->recommended != today.id) {
        printNote(
            fmt::format("warning: This is today's best option, not the one that was signed off, {}. For "
                        "that, add --option {}.",
                        approved.name, printable(approved.id)));
    } else if (id == approved.id && shown.option(id) == nullptr) {
        printWarnings(repricing->notes);
        auto advice = adviseOn(sign_off::withLayout(advised->scenario, today.layout, id),
                               advised->referenceData.catalog, advised->referenceData.prices);
        if (!advice) {
            return failure(advice);
        }
        advised->advice = std::move(*advice);
    }
    return advised;
}

} // namespace stoker::cli
