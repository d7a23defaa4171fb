#include "pricing/table/dates.h"

#include "core/base/text.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>

namespace stoker {
namespace {

QString withoutTime(std::string_view cell) {
    static const QRegularExpression time(QStringLiteral(R"([T ]\s*\d{1,2}:\d\d.*$)"));
    return QString::fromUtf8(QByteArrayView(cell)).simplified().remove(time);
}

/// Both ways to read 01/02/2026. Written with points, it is day first wherever it is used.
struct DateReadings {
    QDate dayFirst;
    QDate monthFirst;
};

DateReadings readYearLast(const QString& text) {
    static const QRegularExpression pattern(QStringLiteral(R"(^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4})$)"));
    const auto match = pattern.match(text);
    const int first = match.captured(1).toInt();
    const int second = match.captured(3).toInt();
    const int year = match.captured(4).toInt();
    return {{year, second, first}, match.captured(2) == u"." ? QDate() : QDate(year, first, second)};
}

QDate readUnambiguous(const QString& text) {
    static const QRegularExpression yearFirst(QStringLiteral(R"(^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$)"));
    if (const auto match = yearFirst.match(text); match.hasMatch()) {
        return {match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()};
    }
    // A date cell that has lost its format shows the days since this one.
    if (const int days = text.toInt(); text.size() == 5 && days > 0) {
        return QDate(1899, 12, 30).addDays(days);
    }
    const QString words = QString(text).replace(u'-', u' ').remove(u',');
    for (const QStringView format :
         {u"yyyyMMdd", u"d MMM yyyy", u"d MMMM yyyy", u"MMM d yyyy", u"MMMM d yyyy"}) {
        if (const QDate date = QLocale::c().toDate(words, format.toString()); date.isValid()) {
            return date;
        }
    }
    return {};
}

std::string isoText(QDate date) {
    return date.toString(Qt::ISODate).toStdString();
}

} // namespace

std::optional<std::string> isoDate(std::string_view text) {
    const QDate date = QDate::fromString(withoutTime(text), Qt::ISODate);
    return date.isValid() ? std::optional(isoText(date)) : std::nullopt;
}

void DateColumn::observe(std::string_view cell) {
    const auto [dayFirst, monthFirst] = readYearLast(withoutTime(cell));
    sawDayFirst_ = sawDayFirst_ || (dayFirst.isValid() && !monthFirst.isValid());
    sawMonthFirst_ = sawMonthFirst_ || (monthFirst.isValid() && !dayFirst.isValid());
}

Result<std::string> DateColumn::read(std::string_view cell) const {
    constexpr int firstYearOfAws = 2006;
    const QString text = withoutTime(cell);
    const auto [dayFirst, monthFirst] = readYearLast(text);
    QDate date = dayFirst.isValid() ? dayFirst : monthFirst;
    if (dayFirst.isValid() && monthFirst.isValid() && dayFirst != monthFirst) {
        if (sawDayFirst_ == sawMonthFirst_) {
            return badInput({}, "The date " + inQuotes(cell) + " could have its day or its month first.",
                            "Write " + isoText(dayFirst) + " or " + isoText(monthFirst) + ".");
        }
        date = sawDayFirst_ ? dayFirst : monthFirst;
    }
    if (!date.isValid()) {
        date = readUnambiguous(text);
    }
    if (date.isValid() && date.year() < firstYearOfAws) {
        return badInput({}, "The date " + inQuotes(cell) + " is older than any AWS price.",
                        "Check its year, and write all four digits.");
    }
    if (!date.isValid()) {
        return badInput({}, inQuotes(cell) + " cannot be read as one date.",
                        "Write it like 2026-09-30, with all four digits of the year.");
    }
    return isoText(date);
}

} // namespace stoker
