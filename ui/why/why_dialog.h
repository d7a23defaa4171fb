#pragma once

#include <QString>

class QWidget;

namespace stoker {

class Workbench;

/// Opens the explanation of the selected option at one figure, such as "run_seconds"; at the top if empty.
/// Does nothing while the result is outdated.
void showWhy(const Workbench& workbench, const QString& figure, QWidget* parent);

} // namespace stoker
