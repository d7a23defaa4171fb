#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace stoker::benchmarks {

/// One key of an object in a file of benchmark cases.
struct CaseKey {
    enum class Kind : std::uint8_t {
        Ignored, ///< Allowed, but not an input.
        Flag,
        Word,
        Label,
        Number,
        Size,
        Time,
        Rate,
    };
    std::string_view name;
    Kind kind = Kind::Ignored;
    std::string_view words;  ///< Those allowed, separated by spaces.
    bool zeroCounts = false; ///< Otherwise zero is as good as unknown.
};

/// The keys of "storage", "origin", "destination", "clients", "data", "compute" or "measured"; for any other
/// name, those of the case itself.
std::span<const CaseKey> caseKeys(std::string_view object);

/// Whether a case can describe a system of this service.
bool hasBenchmarkCases(std::string_view service);

} // namespace stoker::benchmarks
