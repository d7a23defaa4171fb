#pragma once

#include "core/ingest/listing/scan.h"
#include "core/ingest/workload/workload.h"

#include <QString>

#include <memory>
#include <variant>

namespace stoker {

struct Knowledge;

struct ImportOutcome {
    Result<std::variant<Scan, ImportedWorkload>> content;
    bool isManifest = false; ///< One that could not be read, but that Athena can.
};

/// Reads a path off the UI thread. Destroying it cancels without waiting, so a stalled mount cannot hold the
/// window.
class ImportJob {
public:
    ImportJob(const QString& path, std::shared_ptr<const Knowledge> knowledge);
    ~ImportJob();
    ImportJob(const ImportJob&) = delete;
    ImportJob& operator=(const ImportJob&) = delete;

    [[nodiscard]] ScanProgress progress() const;
    /// Empty until it has ended.
    [[nodiscard]] std::optional<ImportOutcome> outcome() const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

} // namespace stoker
