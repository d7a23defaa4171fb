#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>
#include <utility>

namespace stoker {

/// What went wrong, where, and what to do about it. Both texts are whole sentences.
struct Error {
    enum class Kind : std::uint8_t { BadInput, Io };

    Kind kind = Kind::BadInput;
    std::string place; ///< A key ("compute.gpus", "layouts[0].client"), "line 3, column 7" or a path.
    std::string message;
    std::string remedy;

    /// "place: message remedy"
    [[nodiscard]] std::string text() const {
        return (place.empty() ? "" : place + ": ") + message + (remedy.empty() ? "" : " " + remedy);
    }
};

template <typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> badInput(std::string place, std::string message, std::string remedy) {
    return tl::unexpected(
        Error{Error::Kind::BadInput, std::move(place), std::move(message), std::move(remedy)});
}

inline tl::unexpected<Error> ioFailure(std::string place, std::string message, std::string remedy) {
    return tl::unexpected(Error{Error::Kind::Io, std::move(place), std::move(message), std::move(remedy)});
}

/// Hands a failed result's error on to the caller.
template <typename T>
tl::unexpected<Error> failure(const Result<T>& result) {
    return tl::unexpected(result.error());
}

} // namespace stoker
