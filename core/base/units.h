#pragma once

#include <compare>
#include <limits>

namespace stoker {

/// An amount of bytes^ByteExponent × seconds^TimeExponent. A bare number enters by naming its unit
/// (`4800 * units::GiB`) and leaves the same way (`capacity / units::GiB`).
template <int ByteExponent, int TimeExponent>
class Quantity {
public:
    constexpr Quantity() = default;

    /// For generic code only; everything else names a unit.
    static constexpr Quantity fromBaseUnits(double value) { return Quantity(value); }
    [[nodiscard]] constexpr double inBaseUnits() const { return value_; }

    static constexpr Quantity unlimited() { return Quantity(std::numeric_limits<double>::infinity()); }

    friend constexpr auto operator<=>(Quantity, Quantity) = default;
    friend constexpr Quantity operator+(Quantity a, Quantity b) { return Quantity(a.value_ + b.value_); }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return Quantity(a.value_ - b.value_); }
    friend constexpr Quantity operator*(Quantity a, double factor) { return Quantity(a.value_ * factor); }
    friend constexpr Quantity operator*(double factor, Quantity a) { return Quantity(a.value_ * factor); }
    friend constexpr Quantity operator/(Quantity a, double divisor) { return Quantity(a.value_ / divisor); }
    constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
    constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
    constexpr Quantity& operator*=(double factor) { return *this = *this * factor; }

private:
    constexpr explicit Quantity(double value) : value_(value) {}
    double value_ = 0;
};

using Bytes = Quantity<1, 0>;
using Duration = Quantity<0, 1>;
using ByteRate = Quantity<1, -1>;
using Frequency = Quantity<0, -1>; ///< Requests, files or samples a second.

namespace detail {
template <int ByteExponent, int TimeExponent>
constexpr auto quantityOrRatio(double value) {
    if constexpr (ByteExponent == 0 && TimeExponent == 0) {
        return value;
    } else {
        return Quantity<ByteExponent, TimeExponent>::fromBaseUnits(value);
    }
}
} // namespace detail

template <int B1, int T1, int B2, int T2>
constexpr auto operator*(Quantity<B1, T1> a, Quantity<B2, T2> b) {
    return detail::quantityOrRatio<B1 + B2, T1 + T2>(a.inBaseUnits() * b.inBaseUnits());
}

template <int B1, int T1, int B2, int T2>
constexpr auto operator/(Quantity<B1, T1> a, Quantity<B2, T2> b) {
    return detail::quantityOrRatio<B1 - B2, T1 - T2>(a.inBaseUnits() / b.inBaseUnits());
}

template <int B, int T>
constexpr auto operator/(double count, Quantity<B, T> per) {
    return Quantity<-B, -T>::fromBaseUnits(count / per.inBaseUnits());
}

/// A prediction's bounds, meant to hold the truth four times in five.
template <typename T>
struct Range {
    T low{};
    T high{};
    friend bool operator==(const Range&, const Range&) = default;
};

// NOLINTBEGIN(readability-identifier-naming): unit symbols keep their standard case.
namespace units {
inline constexpr Bytes byte = Bytes::fromBaseUnits(1);
inline constexpr Bytes KB = 1e3 * byte;
inline constexpr Bytes MB = 1e6 * byte;
inline constexpr Bytes GB = 1e9 * byte;
inline constexpr Bytes TB = 1e12 * byte;
inline constexpr Bytes PB = 1e15 * byte;
inline constexpr Bytes EB = 1e18 * byte;
inline constexpr Bytes KiB = 1024 * byte;
inline constexpr Bytes MiB = 1024 * KiB;
inline constexpr Bytes GiB = 1024 * MiB;
inline constexpr Bytes TiB = 1024 * GiB;
inline constexpr Bytes PiB = 1024 * TiB;

inline constexpr Duration second = Duration::fromBaseUnits(1);
inline constexpr Duration microsecond = second / 1e6;
inline constexpr Duration millisecond = second / 1e3;
inline constexpr Duration minute = 60 * second;
inline constexpr Duration hour = 60 * minute;
inline constexpr Duration day = 24 * hour;
inline constexpr Duration month = 730 * hour; ///< The month of AWS's own estimates.

inline constexpr Frequency perSecond = 1 / second;
inline constexpr ByteRate bytePerSecond = byte / second;
inline constexpr ByteRate MBps = MB / second;
inline constexpr ByteRate GBps = GB / second;
inline constexpr ByteRate MiBps = MiB / second;
inline constexpr ByteRate Gbps = GBps / 8;
} // namespace units
// NOLINTEND(readability-identifier-naming)

} // namespace stoker
