#pragma once

#include "core/advice/advice.h"
#include "core/advice/run.h"

// An option in words.
namespace stoker {

/// Depends on the layout alone, whatever its id and whether it is today's.
std::string idOf(const Layout& layout);

std::string nameOf(const Design& design);
std::string shortNameOf(const Design& design);
/// The name without sizes and client, which stays the same while a job grows.
std::string approachOf(const Design& design);
/// The same without anything but the storage.
std::string_view systemOf(const Design& design);
/// What sets apart two options that would otherwise have the same name.
std::string distinctionOf(const Layout& layout);
/// What to build.
std::string sentenceOf(const Design& design);

/// Why an option is not the one that leads.
std::string whyNot(const Option& option, const Option& leader, const Goal& goal);

} // namespace stoker
