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
    const auto lookSoon = [this] {
        if (!pause_.isActive()) {
            pause_.start();
        }
    };
    connect(&pause_, &QTimer::timeout, this, &DiskWatch::look);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    // A network drive announces nothing.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, lookSoon);
    connect(&document, &Document::replaced, this, &DiskWatch::start);
    connect(&document, &Document::saved, this, &DiskWatch::start);
}

void DiskWatch::start() {
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    look();
}

void DiskWatch::look() {
    const QFileInfo file(document_->path());
    State state = State::Same;
    if (!document_->path().isEmpty()) {
        // A file that was replaced is a new one to the system, and only its folder tells of that.
        for (const QString& path : {file.filePath(), file.path()}) {
            if (QFileInfo::exists(path) && !(watcher_.files() + watcher_.directories()).contains(path)) {
                watcher_.addPath(path);
            }
        }
        state = file.exists() ? State::Same : State::Gone;
        state = document_->changedOnDisk() ? State::Changed : state;
    }
    const qint64 changedAt = state == State::Changed ? file.lastModified().toMSecsSinceEpoch() : 0;
    if (state != state_ || changedAt != changedAt_) {
        state_ = state;
        changedAt_ = changedAt;
        emit stateChanged();
    }
}

} // namespace stoker
