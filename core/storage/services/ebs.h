#pragma once

#include "core/storage/service.h"

namespace stoker {

/// EBS gp3 and io2 volumes, a set for each node.
const Service& ebsService();

} // namespace stoker
