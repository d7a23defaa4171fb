#pragma once

#include "core/storage/service.h"

namespace stoker {

/// FSx for OpenZFS: one NFS server, on SSD or Intelligent-Tiering.
const Service& fsxOpenZfsService();

} // namespace stoker
