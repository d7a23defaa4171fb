#include "core/audit/exports.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/catalog/provider.h"
#include "core/io/files.h"
#include "core/io/refusal.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::audit {
namespace {

namespace fs = std::filesystem;

/// False once there are more than `most`.
bool addExportsIn(const fs::path& folder, std::size_t most, std::vector<fs::path>& files,
                  std::error_code& error) {
    std::size_t seen = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        if (pathText(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            files.push_back(entry->path());
        }
        if (files.size() > most || ++seen > 4 * most) {
            return false;
        }
    }
    return true;
}

Export exportOfFile(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    return {printable(pathText(path)), units::byte * static_cast<double>(error ? 0 : size),
            [path](ReadObserver observer) { return bytesOfFile(path, std::move(observer)); }};
}

/// Why a file that is not text cannot be read, or "".
std::string_view binaryRemedyFor(std::string_view head) {
    if (head.starts_with("PAR1")) {
        return "It is Parquet. If it is a bill, run the query that `stoker-cli audit --athena-query` prints, "
               "and audit its result.";
    }
    if (head.starts_with("PK\x03\x04")) {
        return "It is a ZIP archive. Unpack it, save a workbook as CSV, or print a saved plan with "
               "`terraform show -json`.";
    }
    return head.find('\0') != std::string_view::npos ? "It is not text." : "";
}

bool startsJson(std::string_view head) {
    constexpr std::size_t mostAbove = 20;
    const std::vector<std::string_view> lines = splitAt(head.substr(0, 8192), "\r\n");
    return std::ranges::any_of(
        std::span(lines).first(std::min(lines.size(), mostAbove)),
        [](std::string_view line) { return line.starts_with('{') || line == "[" || line.starts_with("[{"); });
}

class ExportReader {
public:
    ExportReader(CloudAudit& cloud, Estate& estate) : cloud_(&cloud), estate_(&estate) {}

    void read(TextInput& input, Bytes size) {
        const std::string_view head = input.peek();
        if (const std::string_view remedy = binaryRemedyFor(head); !remedy.empty()) {
            file().note(std::string(remedy));
        } else if (!readTable(input) && !(startsJson(head) ? readJson(input, size)
                                                           : cloud_->readSilence(trimmed(head), *estate_))) {
            file().note(head.empty() ? "It is empty." : "It is none of the exports that Stoker reads.");
        }
        if (input.wasCut()) {
            file().markIncomplete("It is cut short.");
        }
    }

private:
    InputFile& file() { return estate_->inputs.back(); }

    /// True if the value marks a resource of a provider that cannot be audited.
    bool noteIfUnaudited(std::string_view key, std::string_view value) {
        for (const Provider* provider : providers()) {
            for (const auto& [markedKey, start] : provider->unauditedResources) {
                if (key == markedKey && value.starts_with(start)) {
                    file().note(fmt::format(
                        "It has resources of {}, which were not judged: the audit covers only {}.",
                        provider->name, providers().front()->name));
                    return true;
                }
            }
        }
        return false;
    }

    bool noteUnauditedIn(const JsonNode& document) {
        bool found = false;
        for (std::vector<const JsonNode*> nodes{&document}; !nodes.empty();) {
            const JsonNode& node = *nodes.back();
            nodes.pop_back();
            found = noteIfUnaudited(node.key, node.text) || found;
            std::ranges::transform(node, std::back_inserter(nodes),
                                   [](const JsonNode& child) { return &child; });
        }
        return found;
    }

    void addBill(importers::Bill bill) {
        for (const importers::BillLine& line : bill.lines) {
            noteIfUnaudited("provider", line.cloud);
        }
        file().format = bill.format;
        std::ranges::for_each(bill.faults, [&](const std::string& fault) { file().markIncomplete(fault); });
        std::ranges::for_each(bill.notes, [&](const std::string& note) { file().note(note); });
        estate_->bills.push_back({std::move(bill), estate_->inputs.size() - 1});
    }

    bool readTable(TextInput& input) {
        if (const std::string_view start = trimmed(input.peek().substr(0, 64)); start.starts_with('{')) {
            return false;
        }
        for (const auto reader : {importers::readBillTable, importers::readCostPivot}) {
            if (auto bill = reader(input)) {
                addBill(std::move(*bill));
                return true;
            }
        }
        if (auto log = importers::readGpuLog(input)) {
            file().format = log->format;
            for (importers::GpuUse& gpu : log->gpus) {
                estate_->gpus.push_back({std::move(gpu), estate_->inputs.size() - 1});
            }
            return true;
        }
        const auto jobs = estate_->jobs.read(input);
        if (jobs) {
            file().format = "sacct";
            estate_->hasJobLog = true;
        }
        if (jobs && jobs->unreadRecords > 0) {
            file().markIncomplete(pluralised(static_cast<double>(jobs->unreadRecords), "record") +
                                  " could not be read.");
        }
        return jobs.has_value();
    }

    bool readJson(TextInput& input, Bytes size) {
        if (size > largestJson) {
            refuseLargeJson();
        }
        bool isKnown = false;
        bool hasMorePages = false;
        bool isWhole = true;
        for (const JsonNode& document : readJsonTrees(input)) {
            auto bill = importers::readCostExplorer(document);
            if (bill) {
                addBill(std::move(*bill));
            }
            isKnown = noteUnauditedIn(document) || isKnown;
            if (bill || cloud_->read(document, *estate_)) {
                isKnown = true;
                // Pages may have been appended to one file, and then only the last says whether more follow.
                hasMorePages = document["IsTruncated"].isTrue() || !document["NextToken"].isEmpty() ||
                               !document["NextMarker"].isEmpty() || !document["NextPageToken"].isEmpty();
            }
            isWhole = isWhole && document.isWhole;
        }
        if (!isWhole) {
            file().markIncomplete("Its JSON breaks off or is damaged. What came before that was read.");
        } else if (hasMorePages) {
            file().markIncomplete("It says that more pages follow.");
        }
        return isKnown;
    }

    CloudAudit* cloud_;
    Estate* estate_;
};

} // namespace

Result<std::vector<Export>> exportsAt(std::span<const fs::path> paths) {
    std::vector<Export> exports;
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        std::error_code error;
        std::vector<fs::path> files;
        if (!fs::is_directory(path, error)) {
            files.push_back(path);
        } else if (!addExportsIn(path, mostExports - std::min(mostExports, exports.size()), files, error)) {
            return badInput(printable(pathText(path)),
                            fmt::format("There are more than {} files.", formatWhole(mostExports)),
                            "Name the folder that holds only the exports.");
        }
        if (error) {
            return tl::unexpected(cannotRead(pathText(path), error));
        }
        std::ranges::sort(files);
        for (const fs::path& file : files) {
            if (const fs::path real = fs::canonical(file, error); seen.insert(error ? file : real).second) {
                exports.push_back(exportOfFile(file));
            }
        }
    }
    return exports;
}

std::vector<Export> exportsOf(std::vector<NamedText> texts) {
    std::vector<Export> exports;
    for (NamedText& each : texts) {
        const auto text = std::make_shared<const std::string>(std::move(each.text));
        exports.push_back({std::move(each.name), units::byte * static_cast<double>(text->size()),
                           [text](const ReadObserver& /*observer*/) { return bytesInMemory(*text); }});
    }
    return exports;
}

Estate readExports(std::span<const Export> exports, CloudAudit& cloud, const ReadProgress& progress) {
    Bytes all = units::byte;
    std::ranges::for_each(exports, [&](const Export& each) { all += each.size; });
    Bytes done;
    Estate estate;
    for (const Export& each : exports) {
        const auto advance = [&](std::size_t bytes) {
            done += units::byte * static_cast<double>(bytes);
            if (progress) {
                progress(each.path, std::min(1.0, done / all));
            }
        };
        estate.inputs.push_back({each.path});
        const auto read = unlessRefused({}, [&] {
            TextInput input(each.open(advance));
            ExportReader(cloud, estate).read(input, each.size);
            return true;
        });
        // A cancellation is refused again here, and so ends the audit.
        advance(0);
        if (!read) {
            estate.inputs.back().markIncomplete(read.error().text());
        }
    }
    return estate;
}

bool holdsExports(const fs::path& path) {
    constexpr std::size_t few = 40;
    std::error_code error;
    std::vector<fs::path> files;
    if (fs::is_directory(path, error)) {
        addExportsIn(path, few, files, error);
    } else {
        files.push_back(path);
    }
    std::vector<NamedText> starts;
    for (const fs::path& file : files) {
        const auto start =
            unlessRefused({}, [&] { return std::string(TextInput(bytesOfFile(file)).peek()); });
        starts.push_back({pathText(file), start.value_or("")});
    }
    const Estate estate = readExports(exportsOf(std::move(starts)), *auditor().begin());
    // A listing of versions also serves to count a dataset's files.
    return std::ranges::any_of(estate.inputs, [](const InputFile& each) {
        return each.format != "unknown" && each.format != "s3_versions";
    });
}

} // namespace stoker::audit
