#include "ui/state/disk_watch.h"

#include "ui/state/document.h"

#include <QDateTime>
#include <QFileInfo>
#include <QGuiApplication>

#include <chrono>

namespace stoker {

DiskWatch::DiskWatch(Document& document) : document_(&document) {
    // Editors save in several steps, between which the file may be empty or missing.
    constexpr std::chrono::milliseconds savingTime{250};
    pause_.setSingleShot(true);
    pause_.setInterval(savingTime);
    connect(&pause_, &QTimer::timeout, this, &DiskWatch::look);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, &DiskWatch::lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &DiskWatch::lookSoon);
    // A network drive announces nothing.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &DiskWatch::lookSoon);
    connect(&document, &Document::replaced, this, &DiskWatch::start);
    connect(&document, &Document::saved, this, &DiskWatch::start);
}

void DiskWatch::start() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    take({});
    look();
}

void DiskWatch::lookSoon() {
    if (!pause_.isActive()) {
        pause_.start();
    }
}

void DiskWatch::look() {
    task_.start(
        [document = document_->snapshot()]() -> Result<Sighting> {
            Sighting sighting;
            if (document.path.isEmpty()) {
                return sighting;
            }
            const QFileInfo file(document.path);
            // A file that was replaced is a new one to the system, and only its folder tells of that.
            sighting.paths = QStringList{file.filePath(), file.path()};
            sighting.paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
            if (!file.exists()) {
                sighting.state = State::Gone;
            } else if (document.changedOnDisk()) {
                sighting.state = State::Changed;
                sighting.changedAt = file.lastModified().toMSecsSinceEpoch();
            }
            return sighting;
        },
        [this](const Result<Sighting>& sighting) {
            if (sighting) {
                take(*sighting);
            }
        });
}

void DiskWatch::take(const Sighting& sighting) {
    for (const QString& path : sighting.paths) {
        if (!(watcher_.files() + watcher_.directories()).contains(path) && watcher_.addPath(path)) {
            lookSoon(); // It may have changed before it was watched.
        }
    }
    if (sighting.state != state_ || sighting.changedAt != changedAt_) {
        state_ = sighting.state;
        changedAt_ = sighting.changedAt;
        emit stateChanged();
    }
}

} // namespace stoker
