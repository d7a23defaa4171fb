#include "app/cli/prices/review.h"

#include "app/cli/output.h"
#include "app/cli/scenario_argument.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/base/text_table.h"
#include "pricing/current_prices.h"

namespace stoker {
namespace {

std::string differencesText(const PriceDiff& diff) {
    const auto figure = [](const std::optional<Price>& price) {
        return price ? formatUnitPrice(price->usd) : "-";
    };
    std::vector<std::vector<std::string>> rows{
        {"", "Region", "Service", "Item", "Band", "Per", "Before", "After", "Change", "As of", "Flags"}};
    for (const PriceDifference& each : diff.prices) {
        const Price& price = each.price();
        rows.push_back({std::string(each.kind()), price.region, price.service,
                        price.item + (price.negotiated ? " (negotiated)" : ""), bandName(price), price.unit,
                        figure(each.before), figure(each.after), each.change(), price.provenance.date,
                        joinWords(each.flags, "and")});
    }
    return alignedColumns(rows);
}

std::string unmatchedText(const Unmatched& unmatched) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& [what, times] : unmatched.kinds()) {
        rows.push_back({"unmatched", std::to_string(times), what});
    }
    return alignedColumns(rows);
}

Result<> storeProposal(const Proposal& proposal, PriceStore& store) {
    return applyProposal(proposal, store).map([](const std::optional<std::string>& name) {
        printNote(name ? "Version " + *name + " is now in force. `stoker-cli prices rollback` takes it back."
                       : "Nothing differs, so no version was made.");
    });
}

} // namespace

void addScenarioOption(Command& command, std::string& scenario) {
    command.optional("--scenario", scenario, "Also show the effect on this scenario's winner and total");
}

void addReviewOptions(Command& command, ReviewArguments& arguments) {
    command
        .flag("--apply", arguments.apply,
              "Store the change and put it in force; without this it is only previewed")
        .optional("--name", arguments.name, "The new version's name");
    addScenarioOption(command, arguments.scenario);
}

Result<> printPreview(const Preview& preview, const std::string& scenario) {
    std::string text = preview.diff.prices.empty() ? "" : differencesText(preview.diff) + "\n";
    text += preview.unmatched.total() == 0 ? "" : unmatchedText(preview.unmatched) + "\n";
    text += "Against " + preview.before.name + ": " + preview.summary + ".\n";
    for (const std::string& note : preview.notes) {
        text += printable(note) + "\n";
    }
    if (!scenario.empty()) {
        const auto read = readScenarioArgument(scenario);
        if (!read) {
            return failure(read);
        }
        text += effectOnScenario(preview, *read) + "\n";
    }
    printResult(text);
    return flushResults();
}

Result<ExitStatus> review(const ReviewArguments& arguments,
                          const std::function<Result<Proposal>(const PriceSet&)>& propose) {
    auto current = loadCurrentPrices(PriceLocations::standard());
    if (!current) {
        return failure(current);
    }
    printWarnings(current->warnings);
    auto proposal = propose(current->version.content);
    if (!proposal) {
        return failure(proposal);
    }
    for (const std::string& note : std::exchange(proposal->notes, {})) {
        printNote("note: " + note);
    }
    const auto shown =
        previewProposal(*proposal, std::move(current->version)).and_then([&](const Preview& preview) {
            printResult(printable(proposal->format + ": " + proposal->note.origin) + "\n\n");
            return printPreview(preview, arguments.scenario);
        });
    if (!shown) {
        return failure(shown);
    }
    if (!arguments.apply) {
        printNote("Nothing has changed. Add --apply to store this and put it in force.");
        return ExitStatus::Done;
    }
    proposal->note.name = arguments.name;
    return withStore([&](PriceStore& store) { return storeProposal(*proposal, store); });
}

Result<ExitStatus> withStore(const std::function<Result<>(PriceStore&)>& work) {
    auto store = openPriceStore(PriceLocations::standard());
    return store.and_then(work).map([] { return ExitStatus::Done; });
}

} // namespace stoker
