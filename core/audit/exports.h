#pragma once

#include "core/audit/cloud.h"
#include "core/io/byte_source.h"

#include <filesystem>

namespace stoker::audit {

/// One file to be audited.
struct Export {
    std::string path; ///< As the user knows it.
    Bytes size;
    std::function<ByteSource(ReadObserver)> open;
};

inline constexpr std::size_t mostExports = 20'000;

/// The files themselves and all in the folders, but for hidden ones.
Result<std::vector<Export>> exportsAt(std::span<const std::filesystem::path> paths);
std::vector<Export> exportsOf(std::vector<NamedText> texts);

/// Told the file that is being read, and the share of all bytes that has been. It may throw Refusal, to
/// cancel.
using ReadProgress = std::function<void(const std::string& path, double share)>;

/// Recognises each by its content. One that cannot be read is noted, and the rest are still read.
Estate readExports(std::span<const Export> exports, CloudAudit& cloud, const ReadProgress& progress = {});

/// Whether a file, or one of the first few of a folder, is an export. It reads only their starts.
bool holdsExports(const std::filesystem::path& path);

} // namespace stoker::audit
