#pragma once

#include "core/base/error.h"

#include <cstddef>
#include <exception>
#include <string>

namespace stoker {

/// Carries an Error out of a parser's callbacks. It never leaves pricing/: see `unlessRefused`.
struct Refusal : std::exception {
    explicit Refusal(Error reason) : error(std::move(reason)) {}
    [[nodiscard]] const char* what() const noexcept override { return error.message.c_str(); }
    Error error;
};

[[noreturn]] inline void refuse(std::string place, std::string message, std::string remedy) {
    throw Refusal({Error::Kind::BadInput, std::move(place), std::move(message), std::move(remedy)});
}

inline std::string atLine(std::size_t line) {
    return "line " + std::to_string(line);
}

/// What `work` returns, or the error that it was refused with.
template <typename Work>
auto unlessRefused(const Work& work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const Refusal& refusal) {
        return tl::unexpected(refusal.error);
    }
}

} // namespace stoker
