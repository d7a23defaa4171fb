#pragma once

#include "core/providers/benchmarks/case_run.h"

namespace stoker::benchmarks {

/// Makes a training case a job and a layout, and simulates them as the advice does.
Result<CaseRun> runTrainingCase(CaseSetup& setup);

} // namespace stoker::benchmarks
