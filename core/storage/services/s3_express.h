#pragma once

#include "core/storage/service.h"

namespace stoker {

/// S3 Express One Zone: a directory bucket in the GPUs' zone.
const Service& s3ExpressService();

} // namespace stoker
