#include "ui/frame/file_notices.h"

#include "ui/file_commands.h"
#include "ui/frame/banner.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QToolButton>

namespace stoker {

FileNotices::FileNotices(Document& document, FileCommands& files)
    : document_(&document), files_(&files), watch_(document), recovery_(document, Recovery::standardFolder()),
      onDisk_(new Banner("onDisk", Tone::Warning)),
      reload_(onDisk_->addChoice("reload", tr("Reload"), [this] { files_->reload(); })),
      recovered_(new Banner("recovery", Tone::Accent)) {
    onDisk_->addChoice("keep", tr("Keep mine"), [this] {
        document_->markUnsaved();
        onDisk_->hide();
    });
    connect(&watch_, &DiskWatch::stateChanged, this, &FileNotices::showDiskState);

    recovered_->addChoice("restore", tr("Restore"), [this] { restoreOrphan(); });
    recovered_->addChoice("discard", tr("Discard"), [this] {
        Recovery::discard(*orphan_);
        offerRecovery();
    });
    recovered_->addChoice("later", tr("Later"), [this] {
        orphan_.reset();
        recovered_->hide();
    });

    auto* unprotected = new Banner("unprotected", Tone::Warning);
    const auto warning =
        connect(&recovery_, &Recovery::failed, unprotected, [unprotected](const QString& reason) {
            unprotected->say(
                tr("Unsaved work could not be recovered after a crash, so save often. %1").arg(reason));
        });
    unprotected->addChoice("dismiss", tr("Dismiss"), [unprotected, warning] {
        disconnect(warning);
        unprotected->hide();
    });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (Banner* banner : {recovered_, onDisk_, unprotected}) {
        column->addWidget(banner);
    }
}

void FileNotices::showDiskState() {
    const QString name = QFileInfo(document_->path()).fileName();
    reload_->setVisible(watch_.state() == DiskWatch::State::Changed);
    switch (watch_.state()) {
    case DiskWatch::State::Same:
        onDisk_->say({});
        break;
    case DiskWatch::State::Changed:
        onDisk_->say(tr("Another program has changed %1.").arg(name));
        break;
    case DiskWatch::State::Gone:
        onDisk_->say(tr("%1 has been moved or deleted. Save to write it again.").arg(name));
        document_->markUnsaved();
        break;
    }
}

void FileNotices::offerRecovery() {
    orphan_.reset();
    orphan_ = recovery_.claimOrphan();
    recovered_->say(orphan_
                        ? tr("Stoker stopped with unsaved changes to “%1”, from %2.")
                              .arg(orphan_->title, locale().toString(orphan_->written, QLocale::ShortFormat))
                        : QString());
}

void FileNotices::restoreOrphan() {
    if (files_->settleUnsavedChanges()) {
        recovery_.restore(std::move(*orphan_));
        offerRecovery();
    }
}

} // namespace stoker
