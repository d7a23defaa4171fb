#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <string_view>

namespace stoker {

/// The two steps of `writeFileAtomically`, for files that belong together: write them all, then commit them
/// all. What is not committed leaves no trace.
class StagedFile {
public:
    explicit StagedFile(std::filesystem::path path) : path_(std::move(path)) {}
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile(StagedFile&&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    StagedFile& operator=(StagedFile&&) = delete;

    /// Puts the content on the disk, beside the file. Call it once.
    Result<> write(std::string_view content);
    /// Replaces the file with what was written, which needs no more room.
    Result<> commit();

private:
    std::filesystem::path path_;
    std::filesystem::path target_; ///< Where `path_` leads, if it is a link.
    std::filesystem::path temporary_;
};

} // namespace stoker
