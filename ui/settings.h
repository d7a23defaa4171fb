#pragma once

#include <QSettings>

namespace stoker {

/// What the window remembers between starts.
inline QSettings windowSettings() {
    return {QSettings::IniFormat, QSettings::UserScope, "stoker", "window"};
}

} // namespace stoker
