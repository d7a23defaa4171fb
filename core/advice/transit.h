#pragma once

#include "core/advice/context.h"
#include "core/storage/service.h"

// A service's paths with what lies between it and the nodes: zones, regions, NAT and links out of AWS.
namespace stoker {

ReadPath readAcross(const Context& context, const Store& store, const Io& io);
Leg writeAcross(const Context& context, const Store& store, const Io& io);

/// A parallel copy of `files`, with the store's usual client.
Io bulkIo(const Store& store, const SizeHistogram& files, const Instance& node,
          StorageClass storageClass = StorageClass::Standard);

/// Gives meters the region whose prices apply to them.
void stampRegion(std::vector<Meter>& meters, const Store& store);

} // namespace stoker
