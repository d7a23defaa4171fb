#pragma once

#include "core/ingest/listing/scan.h"
#include "core/ingest/workload/workload.h"

class QWidget;

// What an import would bring, shown before it is applied.
namespace stoker {

QWidget* makeScanPreview(const Scan& scan);
QWidget* makeWorkloadPreview(const ImportedWorkload& workload);
QWidget* makeRefusalPreview(const Error& error);

} // namespace stoker
