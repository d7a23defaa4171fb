#pragma once

#include <QFile>

#include <string>

namespace stoker::test {

/// Empty if there is no such file under the source folder.
inline std::string sourceText(const QString& path) {
    QFile file(STOKER_SOURCE_DIR "/" + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

} // namespace stoker::test
