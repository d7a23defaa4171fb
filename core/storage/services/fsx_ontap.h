#pragma once

#include "core/storage/service.h"

namespace stoker {

/// FSx for NetApp ONTAP, in all three generations.
const Service& fsxOntapService();

} // namespace stoker
