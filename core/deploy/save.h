#pragma once

#include "core/deploy/deployment.h"

#include <filesystem>

namespace stoker {

/// The paths of those `files` that the folder already holds with other content.
std::vector<std::string> filesInTheWay(std::span<const DeployFile> files,
                                       const std::filesystem::path& folder);

/// Replaces whatever is at `path`. A script becomes executable.
Result<> saveFile(const DeployFile& file, const std::filesystem::path& path);

/// Unless `overwrite`, writes nothing at all if any file is in the way.
Result<> saveFiles(std::span<const DeployFile> files, const std::filesystem::path& folder, bool overwrite);

} // namespace stoker
