#include "ui/state/recovery.h"

#include "core/base/files.h"
#include "core/storage/registry.h"
#include "pricing/locations.h"
#include "ui/state/background.h"
#include "ui/text.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

#include <chrono>

namespace stoker {
namespace {

/// The most work that a crash can cost.
constexpr std::chrono::seconds recoveryPause{1};
constexpr Bytes largestRecoveryFile = 64 * units::MiB;

QString lockFor(const QString& file) {
    return file + ".lock";
}

std::string recoveryText(const Document::Snapshot& snapshot, const QString& title) {
    const QJsonObject record{
        {"title", title},
        {"path", snapshot.path},
        {"scenario", toQt(writeScenario(snapshot.scenario, serviceInputs()))},
        {"file_base64", QString::fromLatin1(QByteArray::fromStdString(snapshot.fileText).toBase64())}};
    return QJsonDocument(record).toJson().toStdString();
}

std::optional<Recovery::Orphan> readOrphan(const QFileInfo& file) {
    const std::string text = readFile(file.filesystemFilePath(), largestRecoveryFile).value_or("");
    const QJsonObject record = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    auto scenario = readScenario(record["scenario"].toString().toStdString(), serviceInputs());
    if (!scenario) {
        return std::nullopt; // It stays: it may be from a newer version.
    }
    const QByteArray fileText = QByteArray::fromBase64(record["file_base64"].toString().toLatin1());
    return Recovery::Orphan{
        .snapshot = {std::move(*scenario), record["path"].toString(), fileText.toStdString()},
        .title = record["title"].toString(),
        .written = file.lastModified(),
        .file = file.filePath()};
}

} // namespace

QString Recovery::standardFolder() {
    return toQt(PriceLocations::standard().storeFolder) + "/recovery";
}

Recovery::Recovery(Document& document, QString folder)
    : document_(&document), folder_(std::move(folder)),
      file_(folder_ + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces) + ".json"),
      lock_(lockFor(file_)) {
    pause_.setSingleShot(true);
    pause_.setInterval(recoveryPause);
    connect(&pause_, &QTimer::timeout, this, [this] { document_->isModified() ? keep(nullptr) : forget(); });
    connect(&document, &Document::changed, this, &Recovery::follow);
    connect(&document.history(), &QUndoStack::cleanChanged, this,
            [this](bool clean) { clean ? forget() : follow(); });
}

Recovery::~Recovery() {
    if (lastWrite_.valid()) {
        lastWrite_.wait();
    }
}

void Recovery::follow() {
    if (!pause_.isActive()) { // Not restarted, so that steady editing is kept too.
        pause_.start();
    }
}

bool Recovery::takeLock() {
    return lock_.isLocked() || (QDir().mkpath(folder_) && lock_.tryLock(0));
}

void Recovery::keep(std::shared_ptr<const Orphan> replaced) {
    if (!takeLock()) {
        emit failed(tr("The folder %1 cannot be written to.").arg(QDir::toNativeSeparators(folder_)));
        return;
    }
    writeInTurn(
        [this, snapshot = document_->snapshot(), title = document_->title(), replaced = std::move(replaced)] {
            const auto written =
                writeFileAtomically(QFileInfo(file_).filesystemFilePath(), recoveryText(snapshot, title));
            if (!written) {
                emit failed(toQt(written.error().text()));
            } else if (replaced) {
                discard(*replaced);
            }
        });
}

void Recovery::forget() {
    pause_.stop();
    if (lock_.isLocked()) {
        writeInTurn([this] { QFile::remove(file_); });
    }
}

void Recovery::writeInTurn(std::function<void()> write) {
    lastWrite_ = startInBackground([previous = lastWrite_, write = std::move(write)] {
        if (previous.valid()) {
            previous.wait();
        }
        write();
    });
}

std::optional<Recovery::Orphan> Recovery::claimOrphan() const {
    for (const QFileInfo& file : QDir(folder_).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(lockFor(file.filePath()));
        lock->setStaleLockTime(0); // Only the owner's death frees a lock, never its age.
        if (auto orphan = lock->tryLock(0) ? readOrphan(file) : std::nullopt) {
            orphan->lock = std::move(lock);
            return orphan;
        }
    }
    return std::nullopt;
}

void Recovery::restore(Orphan orphan) {
    document_->restore(orphan.snapshot);
    keep(std::make_shared<const Orphan>(std::move(orphan)));
}

void Recovery::discard(const Orphan& orphan) {
    QFile::remove(orphan.file);
}

} // namespace stoker
