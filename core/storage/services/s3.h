#pragma once

#include "core/storage/object_client.h"
#include "core/storage/service.h"

namespace stoker {

/// A general purpose S3 bucket, with its storage classes.
const Service& s3Service();

/// Whether objects of this class must be restored before they can be read.
bool needsRestore(StorageClass storageClass);

/// Such a bucket, as its clients meet objects of one class.
Bucket generalPurposeBucket(const Facts& facts, double prefixes, StorageClass storageClass);

} // namespace stoker
