#pragma once

#include <QWidget>

namespace stoker::ui {

/// In the order of its layouts.
QWidgetList tabStopsOf(const QWidget* form);

/// Makes Tab go through a form's controls in the order of its layouts, starting from the first. Left alone,
/// Qt goes by the order in which they were added, which puts a late one at the end of the window.
void tabInReadingOrder(const QWidget* form);

} // namespace stoker::ui
