#pragma once

#include "core/advice/advice.h"

namespace stoker {

inline constexpr const char* optionArgumentHelp = "An option's id; the recommended one by default";

/// The option that `--option` names. Null if it names none and none is recommended.
Result<const Option*> optionArgument(const Advice& advice, const std::string& id);

} // namespace stoker
