#pragma once

#include <absl/numeric/int128.h>

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace stoker {

/// US dollars, exact to ten decimal places, so that cost lines add up to their totals.
class Money {
public:
    constexpr Money() = default;

    /// Rounds to ten places.
    static Money fromDollars(double dollars);
    /// Reads "0.0000004" or "4e-7" exactly. Empty if the text is anything but such a number.
    static std::optional<Money> parse(std::string_view text);

    [[nodiscard]] double dollars() const;
    /// Products stop growing at $10^25, so an amount of that or more is not exact.
    [[nodiscard]] bool isSaturated() const;
    /// Exact and shortest, with no currency sign: "0.023", "174".
    [[nodiscard]] std::string decimal() const;

    friend Money operator+(Money a, Money b) { return Money(a.units_ + b.units_); }
    friend Money operator-(Money a, Money b) { return Money(a.units_ - b.units_); }
    /// The quantity is taken to ten places and the product rounded to ten.
    friend Money operator*(Money price, double quantity);
    Money& operator+=(Money other) { return *this = *this + other; }

    friend bool operator==(Money a, Money b) { return a.units_ == b.units_; }
    friend std::strong_ordering operator<=>(Money a, Money b) {
        if (a.units_ == b.units_) {
            return std::strong_ordering::equal;
        }
        return a.units_ < b.units_ ? std::strong_ordering::less : std::strong_ordering::greater;
    }

private:
    explicit Money(absl::int128 units) : units_(units) {}
    absl::int128 units_ = 0;
};

} // namespace stoker
