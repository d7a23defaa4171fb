#pragma once

#include "core/storage/service.h"

namespace stoker {

/// S3 Files: an NFS file system over a bucket, with a fast tier for small files.
const Service& s3FilesService();

} // namespace stoker
