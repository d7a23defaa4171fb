#include "core/deploy/export_folder.h"

#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/staged_file.h"
#include "core/storage/registry.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

#include <deque>

namespace stoker::deploy {
namespace {

constexpr std::string_view exportRecordName = ".stoker-export.json";

bool isPresent(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

std::string textAt(const std::filesystem::path& path) {
    return readFile(path, 10 * units::MB).value_or("");
}

std::filesystem::path fullPathOf(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

/// Clouds allow few characters in a name, so the scenario's own keeps only its first plain letters and
/// digits.
std::string plainStart(std::string_view title) {
    constexpr std::size_t longest = 16;
    std::string spaced = lowered(title);
    std::ranges::replace_if(
        spaced, [](char each) { return (each < 'a' || each > 'z') && (each < '0' || each > '9'); }, ' ');
    std::string words = fmt::format("{}", fmt::join(splitAt(spaced, " "), "-")).substr(0, longest);
    return words.empty() || words.ends_with('-') ? words : words + '-';
}

/// The line that names the scenario and the design; empty in a file that Stoker did not write.
std::string_view signatureOf(std::string_view text) {
    const std::size_t start = text.find(exportSignature);
    return start == std::string_view::npos ? "" : text.substr(start, text.find('\n', start) - start);
}

Result<> createFolderFor(const std::filesystem::path& path) {
    std::error_code error;
    if (path.has_parent_path()) {
        std::filesystem::create_directories(path.parent_path(), error);
    }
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

std::string resourceName(const ScenarioSource& source) {
    const std::string title(source.scenario.values.text("name"));
    // A named scenario is the same one in every checkout. Of an unnamed one, only its place or its text
    // tells.
    std::string identity =
        title + '\n' + pathText(title.empty() ? fullPathOf(source.file) : source.file.filename());
    if (title.empty() && source.file.empty()) {
        Scenario design = source.scenario;
        design.signOff.clear();
        design.deploy = {};
        identity = writeScenario(design, serviceInputs());
    }
    const std::vector<Bytef> bytes(identity.begin(), identity.end());
    return fmt::format("stoker-{}{:08x}", plainStart(title), crc32_z(0, bytes.data(), bytes.size()));
}

ExportFolder::ExportFolder(std::filesystem::path folder, const ScenarioSource& source)
    : folder_(std::move(folder)),
      present_{.title = std::string(source.scenario.values.text("name")),
               .scenario = source.file.empty()
                               ? ""
                               : pathText(fullPathOf(source.file).lexically_proximate(fullPathOf(folder_)))},
      name_(stoker::deploy::resourceName(source)) {
    const auto json = nlohmann::json::parse(textAt(folder_ / exportRecordName), nullptr, false);
    const nlohmann::json noFolders = nlohmann::json::object();
    const auto field = [&](const char* key) {
        return json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : "";
    };
    earlier_ = {field("name"), field("title"), field("scenario"), field("storage")};
    const auto isInside = [](std::string_view path) {
        return isPlainPath(path) && !path.starts_with('/') && path.find("..") == std::string_view::npos;
    };
    for (const auto& [part, storage] :
         json.contains("folders") ? json["folders"].items() : noFolders.items()) {
        if (storage.is_string() && isInside(part)) {
            earlier_.storageInFolders[part] = storage.get<std::string>();
        }
    }
    for (const nlohmann::json& path : json.contains("files") ? json["files"] : noFolders) {
        if (path.is_string() && isInside(path.get<std::string>())) {
            earlier_.filesInFolders.push_back(path.get<std::string>());
        }
    }
    const bool sameFile = !present_.scenario.empty() && earlier_.scenario == present_.scenario;
    const bool moved = earlier_.title == present_.title &&
                       (earlier_.scenario.empty() || !isPresent(folder_ / utf8Path(earlier_.scenario)));
    if ((sameFile || moved) && !earlier_.name.empty() && findDeployInput("name")->accepts(earlier_.name)) {
        name_ = earlier_.name;
    }
}

Result<> ExportFolder::admitsIn(const std::filesystem::path& part, const std::string& earlierStorage,
                                const std::string& storage, const Deployment& deployment) const {
    const bool hasResources = isPresent(part / "outputs.env") || isPresent(part / "aws-cli/made.env") ||
                              isPresent(part / "terraform/terraform.tfstate");
    if (hasResources && !deployment.nameEntered && earlier_.name != deployment.name) {
        return badInput(
            pathText(part),
            "Nothing was written, since this folder's scripts have created resources under another name.",
            "Choose another folder or, if they are this scenario's, enter their name: it is in the "
            "settings of the folder's README.md.");
    }
    if (!earlierStorage.empty() && earlierStorage != storage &&
        textAt(part / "outputs.env").find("STORAGE=created") != std::string::npos) {
        return badInput(
            pathText(part),
            fmt::format("Nothing was written, since this folder's scripts have created other storage ({}), "
                        "which the new ones could neither export nor delete.",
                        printable(earlierStorage)),
            deployment.followsEarlierStorage || part != folder_
                ? "Keep this folder as it is, and export to another, under another resource name."
                : "Run its export.sh and delete.sh first, or choose another folder.");
    }
    return {};
}

Result<> ExportFolder::admits(const Deployment& deployment) const {
    for (const auto& [part, storage] : earlier_.storageInFolders) {
        const auto successor = deployment.storageInFolders.find(part);
        if (auto admitted =
                admitsIn(folder_ / part, storage,
                         successor != deployment.storageInFolders.end() ? successor->second : "", deployment);
            !admitted) {
            return admitted;
        }
    }
    return admitsIn(folder_, earlier_.storage, deployment.storage, deployment);
}

std::vector<std::string> ExportFolder::filesInTheWay(const Deployment& deployment,
                                                     std::string_view target) const {
    std::vector<std::string> paths;
    const std::vector<DeployFile> files = deployment.filesOf(target);
    for (const DeployFile& file : files) {
        if (isPresent(folder_ / file.path) && textAt(folder_ / file.path) != file.text) {
            paths.push_back(file.path);
        }
    }
    // Another design's scripts must not stay beside these.
    std::vector<std::string> known = exportablePaths();
    known.insert(known.end(), earlier_.filesInFolders.begin(), earlier_.filesInFolders.end());
    for (const std::string& path : known) {
        if (std::ranges::count(files, path, &DeployFile::path) > 0 || !isPresent(folder_ / path)) {
            continue;
        }
        const std::string text = textAt(folder_ / path);
        const DeployFile* successor = deployment.file(path);
        const bool exported = path.ends_with(".json") || path.ends_with("/README.md")
                                  ? successor == nullptr && !earlier_.name.empty()
                                  : !signatureOf(text).empty();
        if (exported && (successor == nullptr || signatureOf(successor->text) != signatureOf(text))) {
            paths.push_back(path);
        }
    }
    return paths;
}

Result<> ExportFolder::save(const Deployment& deployment, std::string_view target, bool overwrite) const {
    if (auto admitted = admits(deployment); !admitted) {
        return admitted;
    }
    const std::vector<std::string> inTheWay = filesInTheWay(deployment, target);
    if (!overwrite && !inTheWay.empty()) {
        const std::string others =
            inTheWay.size() > 1 ? fmt::format(" and {} more", inTheWay.size() - 1) : "";
        return badInput(
            pathText(folder_),
            fmt::format("Nothing was written, since {}{} would be replaced.", inTheWay.front(), others),
            "Choose another folder, or allow it with --force.");
    }
    nlohmann::json record{{"name", deployment.name},
                          {"title", present_.title},
                          {"scenario", present_.scenario},
                          {"storage", deployment.storage}};
    if (!deployment.storageInFolders.empty()) {
        record["folders"] = deployment.storageInFolders;
        for (const DeployFile& file : deployment.files) {
            if (std::ranges::count(file.path, '/') > 1) {
                record["files"].push_back(file.path);
            }
        }
    }
    std::vector<DeployFile> files = deployment.filesOf(target);
    files.insert(files.begin(),
                 {.path = std::string(exportRecordName),
                  .text = record.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'});
    std::deque<StagedFile> staged;
    for (const DeployFile& file : files) {
        auto written = createFolderFor(folder_ / file.path).and_then([&] {
            return staged.emplace_back(folder_ / file.path).write(file.text);
        });
        if (!written) {
            return written;
        }
    }
    // All the old files go before any new one comes, so that a kill leaves part of one design, never a
    // mixture.
    for (const std::string& path : inTheWay) {
        std::error_code error;
        if (std::filesystem::remove(folder_ / path, error); error) {
            return ioFailure(pathText(folder_ / path), fmt::format("Cannot remove it: {}.", error.message()),
                             "Remove it yourself, or choose another folder.");
        }
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (auto replaced = staged[index].commit(); !replaced) {
            return replaced;
        }
        allowRunning(files[index], folder_ / files[index].path);
    }
    return {};
}

} // namespace stoker::deploy
