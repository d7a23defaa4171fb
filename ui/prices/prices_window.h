#pragma once

#include "core/scenario/scenario.h"
#include "pricing/current_prices.h"
#include "pricing/knowledge.h"
#include "ui/prices/task_bar.h"

#include <QDialog>

class QCheckBox;
class QPushButton;
class QStackedWidget;

namespace stoker {

class DownloadPage;
class HistoryPage;
class NegotiatedPage;
class PreviewPage;
class PriceTablePage;
struct Proposal;

/// Where an admin looks at, updates, shares and takes back prices. Every change goes through a preview.
class PricesWindow : public QDialog {
    Q_OBJECT

public:
    struct Context {
        PriceLocations locations;
        std::string today;                ///< YYYY-MM-DD
        std::string region;               ///< The one to show first.
        std::optional<Scenario> scenario; ///< Previews show their effect on it.
        /// Asks for a path: to write to if a name is suggested, else to read. Empty if the user cancels.
        std::function<QString(const QString& filter, const QString& suggestedName)> chooseFile;
    };

    explicit PricesWindow(Context context, QWidget* parent = nullptr);
    [[nodiscard]] bool isBusy() const { return tasks_->isBusy(); }
    void reject() override;

signals:
    /// The store has been read: on opening, and after each change.
    void pricesRead(const stoker::Knowledge& knowledge);

private:
    QWidget* buildOverview();
    void connectPages();
    void showProblem(const Error* error);

    /// Reads the store again. `done` is what has just changed, if anything.
    void reload(const QString& done = {});
    void review(const Result<Proposal>& proposal);
    void review(const std::function<Result<Proposal>(const StepProgress&)>& propose);
    void compare(const QString& older, const QString& newer, bool offerRollback);
    void change(const std::function<Result<QString>(PriceStore&)>& work);

    void importFile();
    void offerDownload();
    void download(const DownloadRequest& request);
    void exportFile(bool asPack);
    void upgrade();

    Context context_;
    PriceVersion inForce_;
    std::function<void(const QString& versionName)> acceptPreview_;
    bool warnedOfEdits_ = false;

    Label* version_;
    Label* problem_;
    Label* warnings_;
    QPushButton* upgrade_;
    QCheckBox* shareNegotiated_;
    QStackedWidget* views_;
    PriceTablePage* table_;
    NegotiatedPage* negotiated_;
    HistoryPage* history_;
    PreviewPage* preview_;
    DownloadPage* download_;
    TaskBar* tasks_;
};

} // namespace stoker
