#pragma once

#include "core/ingest/listing/tally.h"

namespace stoker::listing {

/// Notices a listing that was not recursive: it names folders, but nothing inside any of them.
class FolderRows {
public:
    void addFolder(std::string_view path) {
        ++folders_;
        notePath(path.ends_with('/') ? path.substr(0, path.size() - 1) : path);
    }
    void notePath(std::string_view path) {
        const auto depth = static_cast<std::size_t>(std::ranges::count(path, '/'));
        shallowest_ = std::min(shallowest_, depth);
        deepest_ = std::max(deepest_, depth);
    }

    void finish(Tally& tally, std::string_view recursiveCommand) const {
        tally.leaveOut(LeftOut::Folder, folders_);
        if (folders_ > 0 && shallowest_ == deepest_) {
            tally.markIncomplete("It names " + counted(folders_, "folder") +
                                 " but nothing inside. List again with `" + std::string(recursiveCommand) +
                                 "`.");
        }
    }

private:
    std::uint64_t folders_ = 0;
    std::size_t shallowest_ = std::numeric_limits<std::size_t>::max();
    std::size_t deepest_ = 0;
};

} // namespace stoker::listing
