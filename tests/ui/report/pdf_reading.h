#pragma once

#include <QFile>
#include <QLocale>
#include <QProcess>

#include <stdexcept>

// Reading a report back with tools that are not Stoker's.
namespace stoker::test {

inline QString outputOf(const QString& tool, const QStringList& arguments) {
    QProcess process;
    process.start(tool, arguments);
    if (!process.waitForFinished(120000) || process.exitCode() != 0) {
        throw std::runtime_error(
            (tool + " is missing or failed: " + process.readAllStandardError()).toStdString());
    }
    return QString::fromUtf8(process.readAllStandardOutput());
}

/// With single spaces between words and cells.
inline QStringList pdfPages(const QString& path) {
    QStringList pages =
        outputOf("pdftotext", {"-layout", "-enc", "UTF-8", path, "-"}).split('\f', Qt::SkipEmptyParts);
    for (QString& page : pages) {
        page = page.simplified();
    }
    return pages;
}

/// The rows under the heading of `pdffonts` or `pdfimages -list`.
inline QStringList listedBy(const QString& tool, const QStringList& arguments) {
    return outputOf(tool, arguments).split('\n', Qt::SkipEmptyParts).mid(2);
}

inline QString dollarsAndCents(double dollars) {
    return '$' + QLocale(QLocale::English).toString(dollars, 'f', 2);
}

inline QByteArray bytesOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

inline QString writtenTo(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        throw std::runtime_error("Cannot write " + path.toStdString());
    }
    return path;
}

} // namespace stoker::test
