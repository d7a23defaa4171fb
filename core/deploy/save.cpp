#include "core/deploy/save.h"

#include "core/base/files.h"
#include "core/base/staged_file.h"

#include <fmt/format.h>

#include <deque>

namespace stoker {
namespace {

Result<> createFolderFor(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::create_directories(path.parent_path(), error);
    if (error) {
        return ioFailure(pathText(path.parent_path()),
                         fmt::format("Cannot create the folder: {}.", error.message()),
                         "Choose a folder that you may write to.");
    }
    return {};
}

/// Where the file system has no such permission, a script still runs through its interpreter.
void allowRunning(const DeployFile& file, const std::filesystem::path& path) {
    using std::filesystem::perms;
    if (std::error_code ignored; file.isScript()) {
        std::filesystem::permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec,
                                     std::filesystem::perm_options::add, ignored);
    }
}

} // namespace

Result<> saveFile(const DeployFile& file, const std::filesystem::path& path) {
    return createFolderFor(path).and_then([&] { return writeFileAtomically(path, file.text); }).map([&] {
        allowRunning(file, path);
    });
}

std::vector<std::string> filesInTheWay(std::span<const DeployFile> files,
                                       const std::filesystem::path& folder) {
    std::vector<std::string> paths;
    for (const DeployFile& file : files) {
        const std::filesystem::path path = folder / file.path;
        std::error_code error;
        if (std::filesystem::exists(std::filesystem::symlink_status(path, error)) &&
            readFile(path, units::byte * static_cast<double>(file.text.size())) != file.text) {
            paths.push_back(file.path);
        }
    }
    return paths;
}

Result<> saveFiles(std::span<const DeployFile> files, const std::filesystem::path& folder, bool overwrite) {
    if (const auto paths = filesInTheWay(files, folder); !overwrite && !paths.empty()) {
        const std::string others = paths.size() > 1 ? fmt::format(" and {} more", paths.size() - 1) : "";
        return badInput(
            pathText(folder),
            fmt::format("Nothing was written, since {}{} would be replaced.", paths.front(), others),
            "Choose another folder, or allow it with --force.");
    }
    // A disk that fills half-way must not leave one design's scripts beside another's.
    std::deque<StagedFile> staged;
    for (const DeployFile& file : files) {
        auto written = createFolderFor(folder / file.path).and_then([&] {
            return staged.emplace_back(folder / file.path).write(file.text);
        });
        if (!written) {
            return written;
        }
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (auto replaced = staged[index].commit(); !replaced) {
            return replaced;
        }
        allowRunning(files[index], folder / files[index].path);
    }
    return {};
}

} // namespace stoker
