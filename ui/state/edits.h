#pragma once

#include "core/scenario/scenario.h"

// The changes that the window makes to a scenario. Each keeps keys that exclude each other apart.
namespace stoker {

/// What "New" starts from: complete enough to have an answer.
Scenario starterScenario();

/// Enters a value and drops what it overrules. With no value, the key goes back to being assumed.
Scenario withValue(Scenario scenario, std::string_view key, const std::optional<Value>& value);

/// Makes `layout` today's: one of the user's own is marked, any other is added under an unused id.
Scenario withTodaysLayout(Scenario scenario, Layout layout, std::optional<std::size_t> ownIndex);
Scenario withoutLayout(Scenario scenario, std::size_t index);

} // namespace stoker
