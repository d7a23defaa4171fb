#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <cstdint>

namespace stoker {

class Document;

/// Notices what other programs do to a document's file.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Same, Changed, Gone };

    explicit DiskWatch(Document& document);

    [[nodiscard]] State state() const { return state_; }

signals:
    /// Also when a changed file changes again.
    void stateChanged();

private:
    void start();
    void look();

    Document* document_;
    State state_ = State::Same;
    qint64 changedAt_ = 0;
    QFileSystemWatcher watcher_;
    QTimer pause_;
};

} // namespace stoker
