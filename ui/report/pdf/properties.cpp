#include "ui/report/pdf/properties.h"

#include "core/base/text.h"
#include "ui/text.h"

#include <QRegularExpression>

#include <map>
#include <utility>

// The additions are an incremental update (ISO 32000-1, 7.5.6): objects appended with their own index.
namespace stoker {
namespace {

using PdfObjects = std::map<int, QString>;

/// In hexadecimal UTF-16, in which no character can be taken for syntax.
QString pdfString(std::string_view text) {
    constexpr qsizetype longest = 500;
    QString digits;
    for (const QChar unit : toQt(printable(text)).left(longest)) {
        digits += QString::number(unit.unicode(), 16).rightJustified(4, '0');
    }
    return "<feff" + digits + '>';
}

QString pdfReference(int object) {
    return QString::number(object) + " 0 R";
}

QString capturedIn(const QString& text, const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption)
        .match(text)
        .captured(1);
}

/// What stands between the outer << and >> of an object.
QString entriesOf(const QString& pdf, int object) {
    return capturedIn(pdf, QString("\n%1 0 obj\\s*<<(.*?)>>\\s*endobj").arg(object));
}

/// The outline is the object `first`, and its items follow it.
void addBookmarks(PdfObjects& objects, int first, std::span<const ContentsEntry> contents,
                  const QStringList& pages) {
    const int last = first + static_cast<int>(contents.size());
    objects[first] = QString("/Type /Outlines /First %1 /Last %2 /Count %3")
                         .arg(pdfReference(first + 1), pdfReference(last), QString::number(last - first));
    int item = first;
    for (const ContentsEntry& entry : contents) {
        QString& entries = objects[++item];
        entries = QString("/Title %1 /Parent %2 /Dest [%3 0 R /XYZ null null null]")
                      .arg(pdfString(entry.heading), pdfReference(first),
                           pages.at(static_cast<qsizetype>(entry.page) - 1).trimmed());
        entries += item > first + 1 ? " /Prev " + pdfReference(item - 1) : QString();
        entries += item < last ? " /Next " + pdfReference(item + 1) : QString();
    }
}

void appendUpdate(QByteArray& pdf, const PdfObjects& objects, const QString& trailer) {
    QString index = "xref\n";
    for (const auto& [number, entries] : objects) {
        index += QString("%1 1\n%2 00000 n \n").arg(number).arg(pdf.size(), 10, 10, QChar('0'));
        pdf += QString("%1 0 obj\n<< %2 >>\nendobj\n").arg(number).arg(entries).toLatin1();
    }
    pdf += (index + "trailer\n<< " + trailer + " >>\nstartxref\n" + QString::number(pdf.size()) + "\n%%EOF\n")
               .toLatin1();
}

} // namespace

void addPdfProperties(QByteArray& pdf, const Report& report, std::span<const ContentsEntry> contents) {
    const QString text = QString::fromLatin1(pdf);
    const QString trailer = text.mid(text.lastIndexOf("\ntrailer"));
    const int size = capturedIn(trailer, "/Size (\\d+)").toInt();
    const int info = capturedIn(trailer, "/Info (\\d+)").toInt();
    const int root = capturedIn(trailer, "/Root (\\d+)").toInt();
    const QString earlierIndex = capturedIn(trailer, "startxref\\s+(\\d+)");
    const QString catalog = entriesOf(text, root);
    const QStringList pages = capturedIn(entriesOf(text, capturedIn(catalog, "/Pages (\\d+)").toInt()),
                                         "/Kids\\s*\\[(.*?) 0 R\\s*\\]")
                                  .split(" 0 R");
    if (size == 0 || info == 0 || earlierIndex.isEmpty() || contents.empty() ||
        std::cmp_less(pages.size(), contents.back().page)) {
        return;
    }

    const QString day = toQt(report.date).remove('-');
    static const QRegularExpression clock("/CreationDate \\(D:\\K[^)]+");
    if (const auto written = clock.match(text); written.hasMatch()) {
        // Of the same length, so that no offset moves.
        pdf.replace(written.capturedStart(), written.capturedLength(),
                    day.leftJustified(written.capturedLength(), ' ', true).toLatin1());
    }
    PdfObjects objects{
        {info, QString("/Title %1 /Author %2 /Subject %3 /Creator (Stoker " STOKER_VERSION ")")
                       .arg(pdfString(report.title), pdfString(report.author), pdfString(report.subject)) +
                   (day.isEmpty() ? QString() : " /CreationDate (D:" + day + ')')},
        {root, catalog + "/Lang (en) /Outlines " + pdfReference(size)}};
    addBookmarks(objects, size, contents, pages);
    appendUpdate(pdf, objects,
                 QString("/Size %1 /Info %2 /Root %3 /Prev %4")
                     .arg(QString::number(objects.rbegin()->first + 1), pdfReference(info),
                          pdfReference(root), earlierIndex));
}

} // namespace stoker
