#include "core/base/quantity_text.h"

#include "core/base/numeral.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

namespace stoker {
namespace {

/// One unit is `factor` × 10^`exponent` bytes or seconds.
struct Scale {
    int exponent = 0;
    double factor = 1;
};

struct UnitName {
    std::string_view symbol;
    Scale scale;
    std::string_view aliases; ///< In lower case, each between spaces.
};

constexpr std::array<UnitName, 12> sizeUnits{{
    {"B", {}, " byte bytes "},
    {"KiB", {0, 0x1p10}, " ki kibibyte kibibytes "},
    {"MiB", {0, 0x1p20}, " mi mebibyte mebibytes "},
    {"GiB", {0, 0x1p30}, " gi gibibyte gibibytes "},
    {"TiB", {0, 0x1p40}, " ti tebibyte tebibytes "},
    {"PiB", {0, 0x1p50}, " pi pebibyte pebibytes "},
    {"KB", {3}, " kbyte kbytes kilobyte kilobytes "},
    {"MB", {6}, " mbyte mbytes megabyte megabytes "},
    {"GB", {9}, " gbyte gbytes gigabyte gigabytes "},
    {"TB", {12}, " tbyte tbytes terabyte terabytes "},
    {"PB", {15}, " pbyte pbytes petabyte petabytes "},
    {"EB", {18}, " exabyte exabytes "},
}};

constexpr std::array<UnitName, 4> bitUnits{{
    {"Kb", {3, 0.125}, " kbit kbits kilobit kilobits "},
    {"Mb", {6, 0.125}, " mbit mbits megabit megabits "},
    {"Gb", {9, 0.125}, " gbit gbits gigabit gigabits "},
    {"Tb", {12, 0.125}, " tbit tbits terabit terabits "},
}};

/// Only the first `writtenTimeUnits` are ever chosen for writing.
constexpr std::size_t writtenTimeUnits = 6;
constexpr std::array<UnitName, 10> timeUnits{{
    {"us", {-6}, " µs μs usec microsecond microseconds "},
    {"ms", {-3}, " msec millisecond milliseconds "},
    {"s", {}, " sec secs second seconds "},
    {"min", {0, 60}, " mins minute minutes "},
    {"h", {0, 3600}, " hr hrs hour hours "},
    {"days", {0, 86400}, " d day "},
    {"ns", {-9}, " nanosecond nanoseconds "},
    {"weeks", {0, 7 * 86400}, " w wk week "},
    {"months", {0, units::month / units::second}, " mo month "},
    {"years", {0, 365 * 86400}, " y yr year "},
}};

constexpr std::array<UnitName, 5> multipliers{{
    {"", {}, ""},
    {"k", {3}, " thousand "},
    {"M", {6}, " million millions "},
    {"B", {9}, " g bn billion billions "},
    {"T", {12}, " trillion trillions "},
}};

std::optional<Scale> findUnit(std::span<const UnitName> known, std::string_view typed) {
    for (const UnitName& unit : known) {
        if (unit.symbol.size() == typed.size() && equalIgnoringCase(unit.symbol, typed)) {
            return unit.scale;
        }
    }
    const std::string alias = ' ' + lowered(typed) + ' ';
    const bool oneWord = typed.find(' ') == std::string_view::npos;
    const auto found = std::ranges::find_if(known, [&](const UnitName& unit) {
        return oneWord && unit.aliases.find(alias) != std::string_view::npos;
    });
    return found == known.end() ? std::nullopt : std::optional(found->scale);
}

tl::unexpected<Error> unknownUnit(std::string_view unit, std::string_view of, std::string_view known) {
    return badInput({}, fmt::format("{} is not a unit of {}.", inQuotes(unit), of),
                    fmt::format("Use {}.", known));
}

char upperInitial(std::string_view unit) {
    return unit.front() >= 'a' ? static_cast<char>(unit.front() - 'a' + 'A') : unit.front();
}

Result<Scale> sizeScale(std::string_view unit) {
    if (unit.size() == 2 && unit.front() <= 'Z' && findUnit(bitUnits, unit) && unit.back() == 'b') {
        return badInput({}, fmt::format("{} could mean bits or bytes.", inQuotes(unit)),
                        fmt::format("Write {}B for bytes.", unit.front()));
    }
    if (const auto scale = findUnit(sizeUnits, unit)) {
        return *scale;
    }
    if (unit.size() == 1 && findUnit(sizeUnits, std::string(unit) + "iB")) {
        return badInput({}, fmt::format("{} could be a decimal or a binary unit.", inQuotes(unit)),
                        fmt::format("Write {0}B or {0}iB.", upperInitial(unit)));
    }
    return unknownUnit(unit, "size", "B, KB, MB, GB, TB, PB, KiB, MiB, GiB, TiB or PiB");
}

/// "MB" of "MB/s", "MBps" or "MB per second".
std::optional<std::string_view> amountPerSecond(std::string_view unit) {
    const std::string lower = lowered(unit);
    for (const std::string_view ending : {"/s", "/ s", "/sec", "/second", " per second", "ps"}) {
        if (lower.ends_with(ending)) {
            return trimmed(unit.substr(0, unit.size() - ending.size()));
        }
    }
    return std::nullopt;
}

Result<Scale> rateScale(std::string_view unit) {
    const std::string_view amount = amountPerSecond(unit).value_or("");
    const auto bits = findUnit(bitUnits, amount);
    const auto bytes = findUnit(sizeUnits, amount);
    if (bits && bytes) {
        // Only the case of the b tells them apart, and text all in one case has lost it. "gbps" is an idiom.
        if ((unit == lowered(unit) && !unit.ends_with("bps")) || unit.ends_with("BPS")) {
            return badInput({}, fmt::format("{} could mean bits or bytes a second.", inQuotes(unit)),
                            fmt::format("Write {0}B/s for bytes or {0}bps for bits.", upperInitial(unit)));
        }
        return amount.back() == 'b' ? *bits : *bytes;
    }
    if (bits) {
        return *bits;
    }
    if (bytes && amount != "b") {
        return *bytes;
    }
    return unknownUnit(unit, "throughput", "MB/s, GB/s, MiB/s, GiB/s, Mbps or Gbps");
}

Result<Scale> timeScale(std::string_view unit) {
    if (const auto scale = findUnit(timeUnits, unit)) {
        return *scale;
    }
    if (lowered(unit) == "m") {
        return badInput({}, fmt::format("{} could mean minutes or months.", inQuotes(unit)),
                        "Write min or months.");
    }
    return unknownUnit(unit, "time", "us, ms, s, min, h or days");
}

tl::unexpected<Error> outOfRange(std::string_view text) {
    return badInput({}, inQuotes(text) + " is beyond the range of numbers.", "Check the exponent.");
}

template <typename Q>
Result<Q> parseQuantity(std::string_view text, Result<Scale> (*scaleOf)(std::string_view),
                        std::string_view example) {
    const auto numeral = readNumeral(text, example);
    if (!numeral) {
        return failure(numeral);
    }
    if (numeral->rest.empty() && numeral->value(0) == 0) {
        return Q{};
    }
    if (numeral->rest.empty()) {
        return badInput({}, inQuotes(text) + " has no unit.", fmt::format("Write it like {}.", example));
    }
    const auto scale = scaleOf(numeral->rest);
    if (!scale) {
        return failure(scale);
    }
    const double value = numeral->value(scale->exponent) * scale->factor;
    if (value < 0) {
        return badInput({}, inQuotes(text) + " is negative.", "Leave out the minus sign.");
    }
    return std::isfinite(value) ? Result<Q>(Q::fromBaseUnits(value)) : outOfRange(text);
}

/// With a suffix such as the M of "1.2M" taken into the exponent.
Result<Numeral> readCount(std::string_view text, std::string_view example) {
    auto numeral = readNumeral(text, example);
    if (!numeral) {
        return numeral;
    }
    const auto scale = findUnit(multipliers, numeral->rest);
    if (!scale) {
        return badInput({}, inQuotes(text) + " is not a plain number.",
                        fmt::format("Write it like {}.", example));
    }
    numeral->exponent += scale->exponent;
    return std::isfinite(numeral->value(0)) ? numeral : outOfRange(text);
}

/// The digits that give exactly `value` in a unit, if a few do.
std::optional<std::string> digitsIn(double value, Scale scale) {
    constexpr int exactDigits = 15;
    std::array<char, 32> buffer{};
    const auto written = std::to_chars(buffer.data(), buffer.data() + buffer.size(),
                                       value / scale.factor / std::pow(10.0, scale.exponent),
                                       std::chars_format::general, exactDigits);
    std::string digits(buffer.data(), written.ptr);
    const auto numeral = readNumeral(digits, {});
    const bool exact = numeral && numeral->value(scale.exponent) * scale.factor == value;
    return exact ? std::optional(std::move(digits)) : std::nullopt;
}

/// Of equally short texts the later unit's wins.
std::string shortestText(double value, std::span<const UnitName> known, std::string_view baseSymbol) {
    std::string best = exactText(value);
    std::string_view symbol = baseSymbol;
    for (const UnitName& unit : known) {
        const bool atLeastOne = value >= unit.scale.factor * std::pow(10.0, unit.scale.exponent);
        const auto digits = atLeastOne ? digitsIn(value, unit.scale) : std::nullopt;
        if (digits && digits->size() <= best.size()) {
            best = *digits;
            symbol = unit.symbol;
        }
    }
    return fmt::format("{} {}", best, symbol == "days" && best == "1" ? "day" : symbol);
}

std::optional<std::string> textIn(double value, std::string_view unit,
                                  Result<Scale> (*scaleOf)(std::string_view)) {
    if (unit.empty()) {
        return std::nullopt;
    }
    const auto scale = scaleOf(unit);
    const auto digits = scale ? digitsIn(value, *scale) : std::nullopt;
    return digits ? std::optional(fmt::format("{} {}", *digits, unit)) : std::nullopt;
}

} // namespace

Result<Bytes> parseBytes(std::string_view text) {
    return parseQuantity<Bytes>(text, sizeScale, R"("20 TB" or "4800 GiB")");
}

Result<ByteRate> parseRate(std::string_view text) {
    return parseQuantity<ByteRate>(text, rateScale, R"("250 MB/s" or "10 Gbps")");
}

Result<Duration> parseDuration(std::string_view text) {
    return parseQuantity<Duration>(text, timeScale, R"("21 ms", "30 min" or "2 h")");
}

Result<double> parseNumber(std::string_view text) {
    return readCount(text, "64, 2.5 or 1.2M").map([](const Numeral& numeral) { return numeral.value(0); });
}

Result<double> parseShare(std::string_view text) {
    std::string_view number = trimmed(text);
    const bool percent = number.ends_with('%');
    number.remove_suffix(percent ? 1 : 0);
    return readCount(number, R"(0.9 or "90 %")").map([&](const Numeral& numeral) {
        return numeral.value(percent ? -2 : 0);
    });
}

Result<Money> parseMoney(std::string_view text) {
    std::string_view number = trimmed(text);
    for (const std::string_view currency : {"us$", "usd", "$"}) {
        number.remove_prefix(lowered(number).starts_with(currency) ? currency.size() : 0);
        number.remove_suffix(lowered(number).ends_with(currency) ? currency.size() : 0);
    }
    const auto numeral = readCount(number, "55.04, in US dollars");
    if (!numeral) {
        return failure(numeral);
    }
    const auto amount = Money::parse(numeral->scientific(0));
    return amount ? Result<Money>(*amount) : outOfRange(text);
}

std::string exactText(Bytes size, std::string_view unit) {
    const double bytes = size / units::byte;
    const auto asked = textIn(bytes, unit, sizeScale);
    return asked ? *asked : shortestText(bytes, sizeUnits, "B");
}

std::string exactText(ByteRate rate, std::string_view unit) {
    const auto asked = textIn(rate / units::bytePerSecond, unit, rateScale);
    return asked ? *asked : exactText(rate * units::second) + "/s";
}

std::string exactText(Duration time, std::string_view unit) {
    const double seconds = time / units::second;
    const auto asked = textIn(seconds, unit, timeScale);
    return asked ? *asked : shortestText(seconds, std::span(timeUnits).first(writtenTimeUnits), "s");
}

std::string exactText(double number) {
    return fmt::format("{}", number);
}

} // namespace stoker
