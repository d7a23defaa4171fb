#pragma once

#include "core/ingest/listing/tally.h"

#include <functional>
#include <unordered_set>

namespace stoker::listing {

/// For rows that do not say whether they are files: one that is another's parent is a folder. As tools print
/// them it is next to a row inside it, which takes no memory to see. For sorted output, rows wait in a window
/// of fixed size until their parents are known.
class ParentFilter {
public:
    using FileSeen = std::function<void(std::uint64_t size, bool hasExtension)>;

    explicit ParentFilter(Tally& tally, FileSeen fileSeen = {})
        : tally_(&tally), fileSeen_(std::move(fileSeen)) {}

    /// Returns whether the row before lies inside this one.
    bool add(std::string_view path, WrittenSize size);
    /// Passes the waiting rows to the tally.
    void settle();
    /// Settles, and warns if sorting may have hidden a folder.
    void finish();

    [[nodiscard]] bool isSorted() const { return sorted_; }

private:
    struct Row {
        std::size_t pathHash;
        WrittenSize size;
        bool hasExtension;
        bool isFolder;
    };
    void noteParents(std::string_view path, char separator);

    Tally* tally_;
    FileSeen fileSeen_;
    std::hash<std::string_view> hash_;
    std::vector<Row> rows_;
    std::unordered_set<std::size_t> folders_;
    std::string previous_;
    bool overflowed_ = false;
    bool sorted_ = false;
};

} // namespace stoker::listing
