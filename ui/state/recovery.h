#pragma once

#include "ui/state/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

#include <functional>
#include <future>
#include <memory>

namespace stoker {

/// Keeps a copy of a document's unsaved work, for the next window to find should this one die.
///
/// Each window has a file of its own and holds a lock beside it. A file whose lock can be taken has no living
/// owner, and whoever takes the lock is the only one to offer it.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Orphan {
        Document::Snapshot snapshot;
        QString title;
        QDateTime written;
        QString file;
        std::unique_ptr<QLockFile> lock;
    };

    /// Beside the price store.
    static QString standardFolder();
    Recovery(Document& document, QString folder);
    ~Recovery() override;

    /// The newest work that a dead window left. Dropping it unhandled leaves it for a later start.
    [[nodiscard]] std::optional<Orphan> claimOrphan() const;
    /// Puts it in the document. The old copy goes only once this window has its own.
    void restore(Orphan orphan);
    static void discard(const Orphan& orphan);

    /// The user has given the work up, and the window is closing.
    void forget();

signals:
    void failed(const QString& reason);

private:
    void follow();
    /// Off the UI thread, after those before it.
    void writeInTurn(std::function<void()> write);
    void keep(std::shared_ptr<const Orphan> replaced);
    bool takeLock();

    Document* document_;
    QString folder_;
    QString file_;
    QLockFile lock_;
    QTimer pause_;
    std::shared_future<void> lastWrite_;
};

} // namespace stoker
