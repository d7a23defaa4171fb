#pragma once

#include "core/audit/audit.h"
#include "core/report/blocks/paint.h"
#include "core/scenario/scenario.h"
#include "pricing/reference_data.h"
#include "ui/state/background_task.h"
#include "ui/widgets/dialog.h"

class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace stoker::ui {

class BlockView;
class Label;

/// Reads exports in the background, and shows what to change. More files can be dropped on it.
class AuditWindow : public Dialog {
    Q_OBJECT

public:
    AuditWindow(pricing::ReferenceData referenceData, QWidget* parent);

    /// Audits these together with those that it has.
    void addPaths(const QStringList& paths);
    void showSyntheticEstate();

    /// Null until the first audit has ended.
    [[nodiscard]] const audit::Audit* shown() const { return audit_.get(); }
    [[nodiscard]] bool isBusy() const { return reading_.isBusy() || writing_.isBusy(); }

    /// Takes a suggested name, and is empty if the user cancels.
    std::function<QString(const QString&)> fileToSave;
    std::function<QStringList()> filesToAdd; ///< Likewise.

signals:
    void planAsked(const stoker::Scenario& platform);
    void helpAsked();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makePages();
    QWidget* makeExportButton();
    void start(const std::function<Result<std::vector<audit::Export>>()>& exports);
    void showOutcome(const Result<std::shared_ptr<const audit::Audit>>& outcome);
    void showRecommendation(std::size_t place);
    void showMessage(const QString& text, report::Tone tone);
    void exportAs(const QString& ending);
    void plan();

    std::shared_ptr<const pricing::ReferenceData> referenceData_;
    std::vector<std::filesystem::path> paths_;
    std::shared_ptr<const audit::Audit> audit_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    BlockView* answer_;
    BlockView* chosen_;
    BlockView* unknowns_;
    BlockView* systems_;
    BlockView* bill_;
    BlockView* files_;
    QProgressBar* progress_;
    Label* message_;
    QWidget* commands_;
    BackgroundTask reading_{ownFault};
    BackgroundTask writing_{ownFault};
};

} // namespace stoker::ui
