#pragma once

#include "core/storage/service.h"

namespace stoker {

/// Amazon EFS, in every throughput mode and storage class.
const Service& efsService();

} // namespace stoker
