#include "core/advice/findings/cure.h"

#include "core/scenario/entering.h"
#include "core/scenario/layout_values.h"

namespace stoker {
namespace {

constexpr std::string_view layoutPrefix = "layout.";
constexpr std::string_view storagePrefix = "storage.";

bool isLayoutKey(std::string_view key) {
    return key.starts_with(layoutPrefix) || key.starts_with(storagePrefix);
}

} // namespace

bool changesLayout(const Cure& cure) {
    return std::ranges::any_of(cure.inputs, isLayoutKey, &Values::Entry::first);
}

Layout withCure(const Layout& layout, const Cure& cure) {
    Values values = layoutValues(layout);
    Storage storage = layout.storage;
    for (const auto& [key, value] : cure.inputs) {
        if (key.starts_with(layoutPrefix)) {
            values.set(key.substr(layoutPrefix.size()), value);
        } else if (key.starts_with(storagePrefix)) {
            storage.settings.set(key.substr(storagePrefix.size()), value);
        }
    }
    Layout cured = layoutFromValues(values, std::move(storage));
    if (cured.cache != layout.cache) {
        cured.cacheSize.reset();
        cured.cachePolicy.reset();
    }
    return cured;
}

Scenario withCure(Scenario scenario, const Cure& cure, const Job& job, const Option& option) {
    for (const auto& [key, value] : cure.inputs) {
        if (!isLayoutKey(key)) {
            scenario.values = withEntered(std::move(scenario.values), key, value);
        }
    }
    // The job's layouts are the scenario's, in order, with the missing ids filled in.
    const auto own = std::ranges::find(job.layouts, option.id, &Layout::id);
    if (own != job.layouts.end()) {
        Layout& layout = scenario.layouts.at(static_cast<std::size_t>(own - job.layouts.begin()));
        layout = withCure(layout, cure);
    }
    return scenario;
}

} // namespace stoker
