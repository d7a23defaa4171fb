#include "ui/import/import_job.h"

#include "core/base/files.h"
#include "core/ingest/listing/athena_query.h"
#include "core/scenario/file_size_text.h"
#include "pricing/knowledge.h"
#include "ui/state/background.h"
#include "ui/state/latest_task.h"

#include <QFileInfo>

#include <atomic>
#include <mutex>

namespace stoker {
namespace {

/// The dialog's heading names the file already.
Error withoutPath(Error error, const std::filesystem::path& path) {
    constexpr std::size_t separator = 2;
    error.place.erase(0, path.u8string().size() + separator);
    return error;
}

ImportOutcome readImport(const QFileInfo& file, const Catalog& catalog, const ScanObserver& observer) {
    const std::filesystem::path path = file.filesystemFilePath();
    const auto smallFile = file.isFile() ? readFile(path, largestWorkloadFile).value_or("") : "";
    if (looksLikeWorkload(smallFile)) {
        return {readWorkload(smallFile, catalog, {.fileName = file.fileName().toStdString()})};
    }
    Result<Scan> scan = scanPath(path, observer);
    if (!scan) {
        return {tl::unexpected(withoutPath(scan.error(), path)),
                file.isFile() && athenaQueryForManifest(path, {}).has_value()};
    }
    if (scan->bytes == 0) {
        return {badInput({}, "Every file in it is empty.", "Check that it is the data you meant.")};
    }
    return {checkBins(scan->sizeBins()).map([&] { return std::move(*scan); })};
}

} // namespace

struct ImportJob::Shared {
    std::atomic<bool> cancelled = false;
    std::mutex mutex;
    ScanProgress progress;
    std::optional<ImportOutcome> outcome;
};

ImportJob::ImportJob(const QString& path, std::shared_ptr<const Knowledge> knowledge)
    : shared_(std::make_shared<Shared>()) {
    startInBackground([shared = shared_, path, knowledge = std::move(knowledge)] {
        const auto observer = [&shared](const ScanProgress& progress) {
            const std::lock_guard lock(shared->mutex);
            shared->progress = progress;
            return !shared->cancelled;
        };
        ImportOutcome outcome;
        try {
            outcome = readImport(QFileInfo(path), knowledge->catalog, observer);
        } catch (const std::exception& fault) {
            outcome.content = tl::unexpected(ownFault(fault));
        }
        const std::lock_guard lock(shared->mutex);
        shared->outcome = std::move(outcome);
    });
}

ImportJob::~ImportJob() {
    shared_->cancelled = true;
}

ScanProgress ImportJob::progress() const {
    const std::lock_guard lock(shared_->mutex);
    return shared_->progress;
}

std::optional<ImportOutcome> ImportJob::outcome() const {
    const std::lock_guard lock(shared_->mutex);
    return shared_->outcome;
}

} // namespace stoker
