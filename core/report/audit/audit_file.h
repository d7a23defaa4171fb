#pragma once

#include "core/audit/audit.h"
#include "core/report/document/report_file.h"

namespace stoker::report {

/// In the format that the name's ending says. It replaces the file in one step. Only a PDF needs the
/// typesetter.
Result<> writeAudit(const audit::Audit& audit, const std::string& path, const ReportSettings& settings,
                    const Typesetter& typesetter);

} // namespace stoker::report
