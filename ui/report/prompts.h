#pragma once

#include "ui/report/report_file.h"

#include <functional>

class QWidget;

namespace stoker {

/// The files that the report commands ask for. Each gives an empty path if the user cancels. Tests put in
/// answers of their own.
struct ReportPrompts {
    std::function<QString(QWidget* parent, const QString& suggested, ReportFormat format)> reportToSave;
    std::function<QString(QWidget* parent, const QString& startAt)> logoToOpen;
    std::function<QString(QWidget* parent, const QString& startAt)> scenarioToCompare;
};

ReportPrompts desktopReportPrompts();

} // namespace stoker
