#include "core/base/money.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace stoker {
namespace {

constexpr int places = 10;
constexpr std::int64_t unitsPerDollar = 10'000'000'000;
/// Products saturate here, far enough below 2^127 that sums of them cannot overflow.
constexpr double largestUnits = 1e35;
constexpr std::size_t mostDigits = 30;

bool isDigits(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes a trailing "e-7" from the text and returns its value.
std::optional<int> takeExponent(std::string_view& text) {
    const auto mark = text.find_first_of("eE");
    if (mark == std::string_view::npos) {
        return 0;
    }
    std::string_view digits = text.substr(mark + 1);
    text = text.substr(0, mark);
    if (digits.starts_with('+')) {
        digits.remove_prefix(1);
    }
    std::int8_t exponent = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    return error == std::errc() && end == digits.data() + digits.size() ? std::optional<int>(exponent)
                                                                        : std::nullopt;
}

/// Two factors below this cannot reach `largestUnits`.
constexpr std::int64_t ordinaryLimit = std::int64_t{1} << 58U;

/// The same product as in the general case, where nothing can overflow.
absl::uint128 ordinaryProduct(std::uint64_t units, double factor) {
    constexpr std::uint64_t dollar = unitsPerDollar;
    const auto whole = static_cast<std::int64_t>(factor);
    const double scaled = (factor - static_cast<double>(whole)) * static_cast<double>(dollar);
    const auto fraction = static_cast<std::uint64_t>(static_cast<std::int64_t>(scaled * 2) + 1) / 2;
    return absl::uint128(units) * static_cast<std::uint64_t>(whole) +
           (absl::uint128(units) * fraction + dollar / 2) / dollar;
}

} // namespace

Money Money::fromDollars(double dollars) {
    return Money(unitsPerDollar) * dollars;
}

std::optional<Money> Money::parse(std::string_view text) {
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    const auto exponent = takeExponent(text);
    const auto point = std::min(text.find('.'), text.size());
    const auto fraction = text.substr(std::min(point + 1, text.size()));
    std::string digits = std::string(text.substr(0, point)).append(fraction);
    if (!exponent || digits.empty() || !isDigits(digits)) {
        return std::nullopt;
    }
    // One digit beyond the tenth place is kept, to round on.
    const auto kept = std::max<std::int64_t>(0, static_cast<std::int64_t>(point) + *exponent + places + 1);
    digits.resize(static_cast<std::size_t>(kept), '0');
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.size() > mostDigits) {
        return std::nullopt;
    }
    absl::int128 tenths = 0;
    for (const char digit : digits) {
        tenths = tenths * 10 + (digit - '0');
    }
    const absl::int128 units = (tenths + 5) / 10;
    return Money(negative ? -units : units);
}

double Money::dollars() const {
    return static_cast<double>(units_) / static_cast<double>(unitsPerDollar);
}

std::string Money::decimal() const {
    std::string digits;
    for (absl::int128 rest = units_ < 0 ? -units_ : units_; rest > 0 || digits.size() <= places; rest /= 10) {
        digits.insert(digits.begin(), static_cast<char>('0' + static_cast<int>(rest % 10)));
    }
    digits.insert(digits.size() - places, ".");
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) {
        digits.pop_back();
    }
    return units_ < 0 ? "-" + digits : digits;
}

bool Money::isSaturated() const {
    return units_ >= absl::int128(largestUnits);
}

Money operator*(Money price, double quantity) {
    if (price.units_ == 0 || quantity == 0) {
        return {};
    }
    if (quantity == 1 && price.units_ < ordinaryLimit) {
        return price;
    }
    if (price.units_ >= 0 && price.units_ < ordinaryLimit && quantity >= 0 &&
        quantity < static_cast<double>(ordinaryLimit)) {
        return Money(absl::int128(ordinaryProduct(static_cast<std::uint64_t>(price.units_), quantity)));
    }
    const bool negative = (price.units_ < 0) != (quantity < 0);
    const absl::int128 units = price.units_ < 0 ? -price.units_ : price.units_;
    const double factor = std::abs(quantity);
    absl::int128 product = 0;
    if (static_cast<double>(units) * factor < largestUnits) {
        const double whole = std::floor(factor);
        const auto fraction = std::llround((factor - whole) * static_cast<double>(unitsPerDollar));
        // Split at the dollar so that neither partial product overflows.
        product = units * absl::int128(whole) + units / unitsPerDollar * fraction +
                  (units % unitsPerDollar * fraction + unitsPerDollar / 2) / unitsPerDollar;
    } else {
        product = absl::int128(largestUnits);
    }
    return Money(negative ? -product : product);
}

} // namespace stoker
