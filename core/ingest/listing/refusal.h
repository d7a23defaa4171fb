#pragma once

#include "core/base/error.h"
#include "core/base/files.h"

#include <exception>
#include <filesystem>

namespace stoker::listing {

/// Ends a scan from inside its stack of streams and parsers. It never leaves this folder: see `guarded`.
struct ScanRefusal : std::exception {
    explicit ScanRefusal(Error why) : error(std::move(why)) {}
    Error error;
};

[[noreturn]] inline void refuse(std::string message, std::string remedy) {
    throw ScanRefusal({Error::Kind::BadInput, {}, std::move(message), std::move(remedy)});
}

[[noreturn]] inline void refuseUnreadable(const std::error_code& cause) {
    throw ScanRefusal(
        {Error::Kind::Io, {}, "Cannot be read: " + cause.message() + ".", "Check its name and permissions."});
}

/// Runs `work`, and puts `place` before the place of any refusal that comes out of it.
template <typename Place, typename Work>
auto within(const Place& place, const Work& work) {
    try {
        return work();
    } catch (ScanRefusal& refusal) {
        const std::string outer = place();
        std::string& inner = refusal.error.place;
        inner = outer + (outer.empty() || inner.empty() ? "" : ", ") + inner;
        throw;
    }
}

/// Runs `work` on the source called `name`, and turns a refusal into a result.
template <typename Work>
auto guarded(const std::string& name, const Work& work) -> Result<decltype(work())> {
    try {
        return within([&] { return name; }, work);
    } catch (const ScanRefusal& refusal) {
        return tl::unexpected(refusal.error);
    }
}

} // namespace stoker::listing
