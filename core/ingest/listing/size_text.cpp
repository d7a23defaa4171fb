#include "core/ingest/listing/size_text.h"

#include "core/base/text.h"

#include <array>
#include <cmath>
#include <string>
#include <utility>

namespace stoker::listing {
namespace {

/// The length of the mark between groups of digits that `text` starts with, or 0.
std::size_t groupMarkLength(std::string_view text, char decimalMark) {
    constexpr std::array<std::string_view, 8> marks{
        ",", ".", " ", "'", "_", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"};
    if (text.empty() || text.front() == decimalMark) {
        return 0;
    }
    for (const std::string_view mark : marks) {
        if (text.starts_with(mark) && startsLike(text.substr(mark.size()), "9")) {
            return mark.size();
        }
    }
    return 0;
}

std::size_t moveDigits(std::string_view& from, std::string& to) {
    const std::string_view digits(from.begin(), std::ranges::find_if_not(from, isDigit));
    to += digits;
    from.remove_prefix(digits.size());
    return digits.size();
}

/// The digits before the decimal mark. The last group has three; in India those before it have two.
std::optional<std::string> takeGroupedDigits(std::string_view& text, char decimalMark) {
    std::string digits;
    const std::size_t first = moveDigits(text, digits);
    std::size_t last = 3;
    while (const std::size_t mark = groupMarkLength(text, decimalMark)) {
        text.remove_prefix(mark);
        last = moveDigits(text, digits);
        if (first == 0 || first > 3 || last < 2 || last > 3) {
            return std::nullopt;
        }
    }
    return last == 3 ? std::optional(digits) : std::nullopt;
}

int takeExponent(std::string_view& text) {
    if (text.size() < 2 || (text[0] != 'e' && text[0] != 'E')) {
        return 0;
    }
    std::string_view rest = text.substr(text[1] == '+' || text[1] == '-' ? 2 : 1);
    const auto exponent = takeWhole(rest);
    if (!exponent || *exponent > 99) {
        return 0;
    }
    const int sign = text[1] == '-' ? -1 : 1;
    text = rest;
    return sign * static_cast<int>(*exponent);
}

} // namespace

std::optional<double> bytesInUnit(std::string_view unit) {
    constexpr std::size_t longestUnit = 9;
    if (unit.empty() || unit.size() > longestUnit) {
        return std::nullopt;
    }
    const std::string name = lowered(unit);
    if (name == "b" || name == "byte" || name == "bytes") {
        return 1;
    }
    constexpr std::array<std::string_view, 5> prefixes{"kilo", "mega", "giga", "tera", "peta"};
    const std::string_view rest = std::string_view(name).substr(1);
    double decimal = 1;
    double binary = 1;
    for (const std::string_view prefix : prefixes) {
        decimal *= 1000;
        binary *= 1024;
        if (name.front() != prefix.front()) {
            continue;
        }
        if (rest.empty() || rest == "i" || rest == "ib" || rest == "io") {
            return binary;
        }
        if (rest == "b" || rest == "o" || (name.starts_with(prefix) && name.ends_with("bytes"))) {
            return decimal;
        }
    }
    return std::nullopt;
}

char decimalMarkShown(std::string_view text) {
    const std::size_t first = text.find_first_of(".,");
    if (first == std::string_view::npos) {
        return 0;
    }
    const std::size_t last = text.find_last_of(".,");
    const char mark = text[last];
    if (first != last && text[first] == mark) {
        return mark == '.' ? ',' : '.';
    }
    const bool couldGroup = first == last && first >= 1 && first <= 3 && text.front() != '0' &&
                            startsLike(text.substr(last + 1), "999") &&
                            !startsLike(text.substr(last + 1), "9999") &&
                            text.find_first_of("eE", last) != last + 4;
    return couldGroup ? '\0' : mark;
}

std::optional<WrittenSize> sizeInAnyForm(std::string_view text, NumberStyle style) {
    constexpr std::size_t longestSize = 48;
    text = trimmed(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const std::size_t lastDigit = text.find_last_of("0123456789");
    if (text.size() > longestSize || lastDigit == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view suffix = trimmed(text.substr(lastDigit + 1));
    const std::optional<double> unit = suffix.empty() ? style.unit : bytesInUnit(suffix);
    if (!unit) {
        return std::nullopt;
    }
    text = text.substr(0, lastDigit + 1);

    char mark = decimalMarkShown(text);
    mark = mark != 0 ? mark : style.decimalMark;
    mark = mark == 0 && *unit > 1 ? '.' : mark;
    auto digits = takeGroupedDigits(text, mark);
    if (!digits) {
        return std::nullopt;
    }
    std::string fraction;
    if (mark != 0 && text.starts_with(mark)) {
        text.remove_prefix(1);
        moveDigits(text, fraction);
    }
    const int exponent = takeExponent(text);
    if (!text.empty() || (digits->empty() && fraction.empty())) {
        return std::nullopt;
    }
    const bool hasFraction = fraction.find_first_not_of('0') != std::string::npos;
    if (const auto whole = wholeNumber(*digits); whole && *unit == 1 && exponent == 0 && !hasFraction) {
        return WrittenSize{*whole};
    }

    double mantissa = 0;
    for (const char digit : *digits + fraction) {
        mantissa = mantissa * 10 + (digit - '0');
    }
    const double bytes = mantissa * *unit * std::pow(10.0, exponent - static_cast<int>(fraction.size()));
    if (bytes >= 1e19) {
        return std::nullopt;
    }
    // With an exponent, a spreadsheet drops digits; a number that has them all is exact.
    const bool allDigits = *unit == 1 && exponent > 0 && std::cmp_equal(exponent, fraction.size());
    return WrittenSize{static_cast<std::uint64_t>(std::round(bytes)), bytes > 0 && !allDigits};
}

} // namespace stoker::listing
