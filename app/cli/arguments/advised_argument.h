#pragma once

#include "core/sign_off/snapshot.h"
#include "pricing/reference_data.h"

namespace stoker::cli {

/// An advice with the scenario, catalogue and prices that gave it.
struct Advised {
    pricing::ReferenceData referenceData;
    OwnedAdvice advice;
    Scenario scenario;
    std::string fileBytes;

    [[nodiscard]] sign_off::AdviceWithInputs basis() const {
        return {scenario, advice, referenceData.catalog, referenceData.prices,
                referenceData.listPrices.get()};
    }
};

/// What a command goes on to use of the prices and the catalogue. Loading all of them takes as long as the
/// advice.
enum class Needs : std::uint8_t { Everything, OwnRegions };

/// Advises on the file that a SCENARIO argument names, and prints the price store's warnings and the advice's
/// gravest.
Result<Advised> adviseOnArgument(const std::string& argument, Search search = Search::Pruned,
                                 Needs needs = Needs::Everything);
/// Likewise, but a layout that the job has outgrown since its sign-off is left out and not refused.
Result<Advised> adviseForRepricing(const std::string& argument);

inline constexpr const char* optionArgumentHelp =
    "An option's id or place in the ranking; the recommended one by default";

/// The option that `--option` names. Null if it names none and none is recommended.
Result<const CommonOption*> optionArgument(AnyAdvice advice, const std::string& id);

/// What an empty id stands for while a scenario is as it was signed off.
enum class Preferred : std::uint8_t { Best, SignedOff };

/// For commands that describe one option of a scenario that may be signed off. The approved layout is added
/// to the options if `id` names it and the search no longer shows it; with no `id`, a warning says if the
/// best option is another.
Result<Advised> adviseForOption(const std::string& argument, std::string& id, Preferred preferred);

} // namespace stoker::cli
