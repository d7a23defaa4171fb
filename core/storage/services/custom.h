#pragma once

#include "core/storage/service.h"

namespace stoker {

/// An object store, NFS server or parallel file system described by the user's own figures.
const Service& customService();

} // namespace stoker
