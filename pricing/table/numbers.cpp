#include "pricing/table/numbers.h"

#include "core/base/numeral.h"
#include "core/base/text.h"
#include "pricing/price_set.h"

#include <fmt/core.h>

#include <algorithm>

namespace stoker {
namespace {

constexpr std::string_view anyDigit = "0123456789";

/// In lower case, and with no sign for US dollars.
std::string bareNumber(std::string_view cell) {
    std::string text = lowered(trimmed(cell));
    for (const std::string_view sign : {"us$", "usd", "$"}) {
        if (const auto found = text.find(sign); found != std::string::npos) {
            const std::string_view before = trimmed(std::string_view(text).substr(0, found));
            const std::string_view after = trimmed(std::string_view(text).substr(found + sign.size()));
            if (before.empty() || before == "-" || after.empty()) {
                return std::string(before).append(after);
            }
        }
    }
    return text;
}

/// The mark of "1,234" or "1.234", which could start either thousands or decimals.
std::optional<char> doubtfulMark(std::string_view number) {
    number.remove_prefix(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
    const std::size_t mark = number.find_first_not_of(anyDigit);
    const bool doubtful = mark >= 1 && mark <= 3 && number.size() == mark + 4 && number.front() != '0' &&
                          (number[mark] == '.' || number[mark] == ',') &&
                          number.find_first_not_of(anyDigit, mark + 1) == std::string_view::npos;
    return doubtful ? std::optional(number[mark]) : std::nullopt;
}

/// In the form that Money::parse and from_chars read.
Result<std::string> plainNumber(std::string number, std::string_view cell) {
    // Nobody groups the digits before an exponent.
    if (const auto exponent = number.find('e');
        exponent != std::string::npos && doubtfulMark(number.substr(0, exponent))) {
        number.insert(exponent, "0");
    }
    const auto numeral = readNumeral(number, "0.023");
    if (!numeral || !numeral->rest.empty()) {
        return badInput({}, inQuotes(cell) + " is not a plain number, or is in another currency.",
                        "Write it like 0.023. Prices are in US dollars.");
    }
    return numeral->scientific(0);
}

tl::unexpected<Error> ambiguous(std::string_view cell, std::string number, char mark) {
    std::string whole = number;
    std::erase(whole, mark);
    std::ranges::replace(number, mark, '.');
    return badInput({},
                    fmt::format("The {} in {} could mark thousands or decimals.",
                                mark == ',' ? "comma" : "point", inQuotes(cell)),
                    fmt::format("Write {} or {}0.", whole, number));
}

} // namespace

void TableNumbers::observe(std::string_view cell) {
    const std::string number = bareNumber(cell);
    const auto plain = plainNumber(number, cell);
    if (plain && !doubtfulMark(number) && plain->find('.') != std::string::npos) {
        (number[number.find_last_of(".,")] == '.' ? sawPoint_ : sawComma_) = true;
    }
}

std::optional<char> TableNumbers::decimalMark() const {
    if (sawPoint_ != sawComma_) {
        return sawPoint_ ? '.' : ',';
    }
    return sawPoint_ ? std::nullopt : usualMark_;
}

Result<Money> TableNumbers::price(std::string_view cell) const {
    std::string number = bareNumber(cell);
    if (number.empty()) {
        return badInput({}, "There is no price.", "Enter one, or delete the row to keep the price in force.");
    }
    // Hardly any unit costs a thousand dollars, so even a mark that the table uses for thousands is in doubt.
    if (const auto mark = doubtfulMark(number)) {
        if (mark != decimalMark()) {
            return ambiguous(cell, number, *mark);
        }
        number += '0';
    }
    return plainNumber(number, cell).and_then([&](const std::string& plain) -> Result<Money> {
        const auto amount = Money::parse(plain);
        const bool roundsToNothing = amount == Money() && plain.find_first_of("123456789") < plain.find('e');
        if (!amount || roundsToNothing) {
            return badInput({}, "The price " + inQuotes(cell) + " is out of range.",
                            "Prices are in US dollars, to at most ten decimal places.");
        }
        return *amount;
    });
}

Result<std::optional<double>> TableNumbers::tier(std::string_view cell) const {
    std::string number = bareNumber(cell);
    if (number.empty() || number == "inf" || number == "infinity" || number == "∞") {
        return std::nullopt;
    }
    // Bands end on whole units, so here it is the decimal mark that is in doubt.
    if (const auto mark = doubtfulMark(number)) {
        if (mark == decimalMark()) {
            return ambiguous(cell, number, *mark);
        }
        std::erase(number, *mark);
    }
    return plainNumber(number, cell).and_then([&](const std::string& plain) -> Result<std::optional<double>> {
        const auto bound = parseTier(plain);
        if (!bound) {
            return badInput({}, inQuotes(cell) + " is out of range.", "Leave the last band's end empty.");
        }
        return bound;
    });
}

} // namespace stoker
