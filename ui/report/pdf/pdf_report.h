#pragma once

#include "core/report/document/report_file.h"

#include <QString>

namespace stoker::ui {

/// Fails if the logo, where one is named, cannot be read. The typesetter needs a QGuiApplication, but not its
/// thread, and fails only if no font at all is installed.
Result<report::Typesetter> pdfTypesetter(report::Paper paper, const QString& logoPath = {});

} // namespace stoker::ui
