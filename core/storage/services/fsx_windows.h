#pragma once

#include "core/storage/service.h"

namespace stoker {

/// FSx for Windows File Server, mounted over SMB.
const Service& fsxWindowsService();

} // namespace stoker
