#pragma once

#include "core/storage/service.h"

namespace stoker {

/// A NetApp system that the user runs, described by its controllers and ports.
const Service& ontapService();

} // namespace stoker
