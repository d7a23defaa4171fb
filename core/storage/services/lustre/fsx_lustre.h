#pragma once

#include "core/storage/service.h"

namespace stoker {

/// FSx for Lustre: Scratch, Persistent and Intelligent-Tiering.
const Service& fsxLustreService();

} // namespace stoker
