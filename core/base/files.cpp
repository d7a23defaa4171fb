#include "core/base/files.h"

#include "core/base/format.h"
#include "core/base/staged_file.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace stoker {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

#ifdef _WIN32
OpenFile openFile(const fs::path& path, const char* mode) {
    return OpenFile(_wfopen(path.c_str(), fs::path(mode).c_str()));
}

bool syncToDisk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void syncFolder(const fs::path& /*folder*/) {}
#else
OpenFile openFile(const fs::path& path, const char* mode) {
    return OpenFile(std::fopen(path.c_str(), mode));
}

bool syncToDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

/// Makes a rename last. Some file systems cannot, and the file is whole either way.
void syncFolder(const fs::path& folder) {
    if (const OpenFile handle = openFile(folder.empty() ? "." : folder, "r")) {
        syncToDisk(handle.get());
    }
}
#endif

std::error_code lastError() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

tl::unexpected<Error> cannotRead(const std::string& name, std::error_code cause) {
    return ioFailure(name, fmt::format("Cannot be read: {}.", cause.message()),
                     "Check the file's name and permissions.");
}

tl::unexpected<Error> tooLarge(const std::string& name, Bytes largest) {
    return badInput(name, fmt::format("It is larger than the limit of {}.", formatBytes(largest)),
                    "Check that it is the file you meant.");
}

/// The file that a chain of links ends at, which need not exist yet.
fs::path linkTarget(fs::path path, std::error_code& error) {
    constexpr int mostLinks = 40;
    std::error_code absent;
    for (int followed = 0; !error && fs::is_symlink(path, absent); ++followed) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (followed == mostLinks) {
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
        }
    }
    return path;
}

bool writeAll(std::FILE* file, std::string_view content) {
    return (content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size()) &&
           std::fflush(file) == 0;
}

/// Creates a file that did not exist, so that no two writers share one.
OpenFile createBeside(const fs::path& target, fs::path& created) {
    constexpr int mostTries = 1000;
    OpenFile file;
    errno = EEXIST;
    for (int number = 0; !file && errno == EEXIST && number < mostTries; ++number) {
        created = target.parent_path() / fmt::format(".stoker-{}.tmp", number);
        file = openFile(created, "wbx");
    }
    return file;
}

/// Sets `temporary` as soon as there is a file to clear away.
std::error_code writeBeside(const fs::path& target, fs::file_status old, std::string_view content,
                            fs::path& temporary) {
    // A rename would go through even if the file were write-protected.
    if (fs::exists(old) && !openFile(target, "ab")) {
        return lastError();
    }
    fs::path created;
    const OpenFile file = createBeside(target, created);
    if (!file) {
        return lastError();
    }
    temporary = created;
    if (std::error_code ignored; fs::exists(old)) {
        fs::permissions(temporary, old.permissions(), ignored); // Not every file system has them.
    }
    return writeAll(file.get(), content) && syncToDisk(file.get()) ? std::error_code() : lastError();
}

tl::unexpected<Error> cannotWrite(const fs::path& path, std::error_code cause) {
    return ioFailure(pathText(path), fmt::format("Cannot be written: {}.", cause.message()),
                     "Check that the folder exists, is writable and has room.");
}

} // namespace

Result<std::string> readStream(std::istream& stream, const std::string& name, Bytes largest) {
    std::string content;
    std::array<char, 16384> block{};
    while (stream) {
        stream.read(block.data(), block.size());
        content.append(block.data(), static_cast<std::size_t>(stream.gcount()));
        if (static_cast<double>(content.size()) * units::byte > largest) {
            return tooLarge(name, largest);
        }
    }
    return stream.bad() ? Result<std::string>(cannotRead(name, lastError())) : std::move(content);
}

fs::path utf8Path(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string pathText(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<std::string> readFile(const std::filesystem::path& path, Bytes largest) {
    const std::string name = pathText(path);
    std::error_code unknown;
    if (fs::is_directory(path, unknown)) {
        return ioFailure(name, "It is a folder.", "Name a file.");
    }
    const auto size = fs::file_size(path, unknown);
    if (!unknown && static_cast<double>(size) * units::byte > largest) {
        return tooLarge(name, largest);
    }
    std::ifstream stream(path, std::ios::binary);
    return stream ? readStream(stream, name, largest) : cannotRead(name, lastError());
}

StagedFile::~StagedFile() {
    if (std::error_code ignored; !temporary_.empty()) {
        fs::remove(temporary_, ignored);
    }
}

Result<> StagedFile::write(std::string_view content) {
    std::error_code absent;
    std::error_code error;
    const fs::file_status old = fs::status(path_, absent);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        // A pipe or a device is written to, never replaced.
        const OpenFile file = openFile(path_, "wb");
        error = file && writeAll(file.get(), content) ? std::error_code() : lastError();
    } else {
        target_ = linkTarget(path_, error);
        error = error ? error : writeBeside(target_, old, content, temporary_);
    }
    return error ? cannotWrite(path_, error) : Result<>();
}

Result<> StagedFile::commit() {
    if (temporary_.empty()) {
        return {};
    }
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) {
        return cannotWrite(path_, error);
    }
    temporary_.clear();
    syncFolder(target_.parent_path());
    return {};
}

Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view content) {
    StagedFile file(path);
    return file.write(content).and_then([&] { return file.commit(); });
}

} // namespace stoker
