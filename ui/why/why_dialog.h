#pragma once

#include <QString>

class QWidget;

namespace stoker {

class Workbench;

/// Opens the explanation of an option at one figure, such as "run_seconds"; at the top if that is empty.
/// Does nothing while the result is outdated, and closes when it becomes so.
void showWhy(const Workbench& workbench, const QString& optionId, const QString& figure, QWidget* parent);

} // namespace stoker
