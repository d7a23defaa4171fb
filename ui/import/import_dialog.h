#pragma once

#include "ui/import/import_job.h"

#include <QDialog>
#include <QTimer>

class QProgressBar;
class QScrollArea;

namespace stoker {

class Label;
class Workbench;

/// Reads a folder, a listing or a workload file with progress, previews it, and applies it as one edit.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(Workbench& workbench, const QString& path, QWidget* parent);

    [[nodiscard]] bool isReading() const { return job_.has_value(); }
    void accept() override;
    void done(int result) override;

signals:
    /// `manifest` is empty unless the path is an inventory that Athena could read.
    void helpWanted(const QString& manifest);

private:
    void poll();
    void showProgress(const ScanProgress& progress);
    void showOutcome();
    void showPreview(QWidget* preview, const QString& format, const QString& effect);

    Workbench* workbench_;
    std::optional<ImportJob> job_;
    std::optional<ImportOutcome> outcome_;
    QTimer poller_;
    Label* status_;
    QProgressBar* bar_;
    QScrollArea* preview_;
    Label* effect_;
    QPushButton* help_;
    QPushButton* apply_ = nullptr;
    QPushButton* cancel_ = nullptr;
};

} // namespace stoker
