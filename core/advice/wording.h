#pragma once

#include "core/advice/advice.h"
#include "core/advice/run.h"

// An option in words.
namespace stoker {

/// Depends on the layout alone, whatever its id and whether it is today's.
std::string idOf(const Layout& layout);

std::string nameOf(const Design& design);
std::string shortNameOf(const Design& design);
/// What sets apart two options that would otherwise have the same name.
std::string distinctionOf(const Layout& layout);
/// What to build.
std::string sentenceOf(const Design& design);

/// Why an option is not the one that leads.
std::string whyNot(const Option& option, const Option& leader, const Goal& goal);

} // namespace stoker
