#pragma once

#include "core/base/error.h"
#include "core/base/units.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace stoker {

/// The whole file. One larger than `largest` is refused unread.
Result<std::string> readFile(const std::filesystem::path& path, Bytes largest);

/// Replaces the file in one step: after a crash or a full disk, the earlier content is still whole.
Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view content);

} // namespace stoker
