#pragma once

#include "core/scenario/input.h"

#include <span>
#include <string>

namespace stoker {

/// The JSON Schema (draft 7) of a scenario as Stoker writes it, for editors to complete and check keys.
std::string scenarioSchema(std::span<const ServiceInputs> services);

} // namespace stoker
