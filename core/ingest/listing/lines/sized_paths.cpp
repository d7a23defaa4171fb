#include "core/base/text.h"
#include "core/ingest/listing/lines/du_evidence.h"
#include "core/ingest/listing/lines/line_format.h"

#include <unordered_set>
#include <utility>

namespace stoker::listing {
namespace {

bool liesInside(std::string_view path, std::string_view folder) {
    return path.size() > folder.size() && path[folder.size()] == '/' && path.starts_with(folder);
}

bool hasExtension(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    const std::size_t dot = name.rfind('.');
    return dot != std::string_view::npos && dot > 0 && name.size() - dot <= 12 &&
           !std::ranges::all_of(name.substr(dot + 1), isDigit);
}

/// A size, blanks and a path: `find -printf '%s\t%p\n'`, `du -ab`, `rclone ls`, `wc -c`. A row that is
/// another's parent is a folder. As the tools print them it is next to a row inside it, which takes no memory
/// to see. For sorted output, rows wait in a window of fixed size until their parents are known.
class SizedPathsParser final : public LineParser {
public:
    using LineParser::LineParser;

    RowVerdict read(std::string_view line) override {
        const std::string_view sizeWord = takeWord(line);
        std::string_view path = trimmed(line);
        const auto size = startsLike(sizeWord, "9") ? writtenSize(sizeWord) : std::nullopt;
        if (sizeWord == "-1" && !path.empty()) {
            tally().addFileOfUnknownSize();
            return RowVerdict::Filler;
        }
        if (!size || path.empty() || (size->rounded && isDigit(sizeWord.back()))) {
            return RowVerdict::Unknown;
        }
        if (path == "total" && (evidence_.isCumulative() || size->bytes == sinceTotal_)) {
            sinceTotal_ = 0;
            return RowVerdict::Filler;
        }
        sinceTotal_ += size->bytes;
        const bool markedAsFolder = path.ends_with('/');
        path = path.substr(0, path.find_last_not_of('/') + 1);
        addRow(path, *size, markedAsFolder);
        return RowVerdict::Entry;
    }

    void finish() override {
        settle();
        tally().nameFormat(evidence_.isCumulative() ? FormatName{"du", "du -ab"}
                                                    : FormatName{"find", "find -printf (size and path)"});
        evidence_.judge(tally(), !sorted_);
        if (sorted_ && windows_ > 1) {
            tally().markApproximate("Its rows were sorted, so some folders may have been counted as files. "
                                    "Give the output unsorted.");
        }
        if (!evidence_.isCumulative() && tally().leftOut(LeftOut::Folder) > 0) {
            tally().warn(
                "It lists folders too, and empty ones cannot be told from files. Add `-type f` to find.");
        }
    }

private:
    struct Row {
        std::size_t pathHash;
        WrittenSize size;
        bool hasExtension;
        bool isFolder;
    };
    static constexpr std::size_t window = 200'000;

    void addRow(std::string_view path, WrittenSize size, bool markedAsFolder) {
        const bool closesFolder = !rows_.empty() && liesInside(previous_, path);
        if (!rows_.empty() && liesInside(path, previous_)) {
            rows_.back().isFolder = true;
        }
        if (rows_.size() >= window || folders_.size() >= window) {
            settle();
        }
        evidence_.addRow(path, size.bytes, closesFolder);
        rows_.push_back({hash_(path), size, hasExtension(path), closesFolder || markedAsFolder});
        previous_ = path;
        for (std::size_t slash = path.rfind('/'); slash != std::string_view::npos; slash = path.rfind('/')) {
            constexpr std::size_t longestPath = 4096;
            path = path.substr(0, slash);
            if (path.size() > longestPath || !folders_.insert(hash_(path)).second) {
                break;
            }
        }
    }

    void settle() {
        for (const Row& row : rows_) {
            if (row.isFolder || folders_.contains(row.pathHash)) {
                sorted_ = sorted_ || !row.isFolder;
                tally().leaveOut(LeftOut::Folder);
            } else {
                evidence_.addLeaf(row.size.bytes, row.hasExtension);
                tally().addFile(row.size);
            }
        }
        rows_.clear();
        folders_.clear();
        ++windows_;
    }

    std::hash<std::string_view> hash_;
    std::vector<Row> rows_;
    std::unordered_set<std::size_t> folders_;
    std::string previous_;
    DuEvidence evidence_;
    std::uint64_t sinceTotal_ = 0;
    std::uint64_t windows_ = 0;
    bool sorted_ = false;
};

/// With a second number or a unit after the first, either could be the size, or the path is no path.
bool continuesWithFigure(std::string_view line) {
    takeWord(line);
    const std::string_view second = takeWord(line);
    return writtenSize(second) || (second.size() > 1 && bytesInUnit(second));
}

} // namespace

std::unique_ptr<LineParser> parseSizedPaths(FirstLines first, Tally& tally) {
    if (std::cmp_greater(std::ranges::count_if(first, continuesWithFigure) * 2, first.size())) {
        return nullptr;
    }
    return std::make_unique<SizedPathsParser>(tally);
}

} // namespace stoker::listing
