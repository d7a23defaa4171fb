#pragma once

#include "core/scenario/input.h"

#include <span>
#include <string_view>

namespace stoker {

class Service;

/// Every storage service, in the order in which they are searched and listed.
std::span<const Service* const> services();
const Service* findService(std::string_view id);

/// The layout keys of every service, for reading and writing scenarios.
std::span<const ServiceInputs> serviceInputs();

} // namespace stoker
