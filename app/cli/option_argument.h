#pragma once

#include "app/cli/advised_argument.h"

namespace stoker {

inline constexpr const char* optionArgumentHelp = "An option's id; the recommended one by default";

/// The option that `--option` names. Null if it names none and none is recommended.
Result<const Option*> optionArgument(const Advice& advice, const std::string& id);

/// For commands that describe one option of a scenario that may be signed off. The approved layout is added
/// to the options if `id` names it and the search no longer shows it; with no `id`, a warning says if the
/// best option is another.
Result<Advised> adviseForOption(const std::string& argument, const std::string& id);

} // namespace stoker
