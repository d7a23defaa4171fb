#pragma once

#include "core/storage/service.h"

namespace stoker {

/// Amazon File Cache: Lustre that evicts by itself, in front of S3 or NFS.
const Service& fileCacheService();

} // namespace stoker
