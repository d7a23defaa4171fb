#include "ui/audit/audit_window.h"

#include "core/audit/plan.h"
#include "core/io/files.h"
#include "core/io/refusal.h"
#include "core/report/audit/audit_file.h"
#include "core/report/audit/audit_pages.h"
#include "ui/blocks/block_view.h"
#include "ui/report/pdf/pdf_report.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/page_parts.h"
#include "ui/widgets/tab_order.h"

#include <QDate>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLocale>
#include <QMenu>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace stoker::ui {
namespace {

constexpr int progressSteps = 1000;

Instant presentInstant() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

QStringList localPathsIn(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        paths << url.toLocalFile();
    }
    paths.removeAll(QString());
    return paths;
}

report::ReportBlocks orSentence(const report::ReportBlocks& blocks, const QString& sentence) {
    return blocks.empty() ? report::ReportBlocks{report::ReportText{sentence.toStdString()}} : blocks;
}

} // namespace

AuditWindow::AuditWindow(pricing::ReferenceData referenceData, QWidget* parent)
    : Dialog("audit", tr("Audit"), parent), fileToSave([this](const QString& name) {
          return askForFileToSave(this, tr("Export the audit"), name);
      }),
      filesToAdd([this] { return QFileDialog::getOpenFileNames(this, tr("Add exports to the audit")); }),
      referenceData_(std::make_shared<const pricing::ReferenceData>(std::move(referenceData))),
      tabs_(makeTabBar("audit.tabs", tr("Parts of the audit"))), pages_(new QStackedWidget),
      answer_(new BlockView("audit.answer")), chosen_(new BlockView("audit.chosen")),
      unknowns_(new BlockView), systems_(new BlockView), bill_(new BlockView), files_(new BlockView),
      progress_(new QProgressBar), message_(makeParagraph()), commands_(new QWidget) {
    setAcceptDrops(true);
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    progress_->setObjectName("audit.progress");
    progress_->setAccessibleName(tr("Reading the exports"));
    progress_->setRange(0, progressSteps);
    progress_->setTextVisible(false);
    message_->setObjectName("audit.message");
    QPushButton* planning = makeButton("audit.plan", tr("Plan from here"), [this] { plan(); });
    planning->setToolTip(tr("Opens a platform whose current layout is this estate."));
    commands_->setLayout(rowOf({planning, makeExportButton()}));
    commands_->layout()->setContentsMargins({});
    commands_->setEnabled(false);
    QPushButton* adding = makeButton("audit.add", tr("Add files…"), [this] {
        if (const QStringList paths = filesToAdd(); !paths.isEmpty()) {
            addPaths(paths);
        }
    });
    adding->setShortcut(QKeySequence::Open);
    auto* top = new QWidget;
    QVBoxLayout* above = paddedColumnIn(top, {message_, progress_}, gridStep);
    above->insertLayout(0, rowOf({tabs_, nullptr, adding, commands_}));
    above->setContentsMargins(cardPadding, gridStep, cardPadding, gridStep);
    columnIn(this, {top, makePages()}, 0)->setStretchFactor(pages_, 1);
    resize(QSize(1240, 820).boundedTo(parent != nullptr ? parent->size() : maximumSize()));
    addAction(tr("Help"), QKeySequence(Qt::Key_F1), this, &AuditWindow::helpAsked);
    addAction(tr("Close"), Qt::CTRL | Qt::Key_W, this, &QWidget::close);
    connect(answer_, &BlockView::picked, this,
            [this](const QString& id) { showRecommendation(id.toUInt()); });
}

QWidget* AuditWindow::makePages() {
    const std::array<std::pair<QString, QWidget*>, 4> pages{
        {{tr("Recommendations"), makeColumn({answer_, chosen_, unknowns_})},
         {tr("Systems"), systems_},
         {tr("Bill"), bill_},
         {tr("Files"), files_}}};
    for (const auto& [title, content] : pages) {
        const int index = tabs_->addTab(title);
        addAction(title, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index), this,
                  [this, index] { tabs_->setCurrentIndex(index); });
        QScrollArea* page = makeScrollingPage(content);
        page->setFocusPolicy(Qt::NoFocus);
        pages_->addWidget(page);
    }
    connect(tabs_, &QTabBar::currentChanged, pages_, &QStackedWidget::setCurrentIndex);
    return pages_;
}

QWidget* AuditWindow::makeExportButton() {
    QToolButton* button = makeLink(tr("Export"), "audit.export");
    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    for (const auto& [ending, text] :
         {std::pair("pdf", tr("&PDF…")), std::pair("xlsx", tr("&Workbook…")), std::pair("csv", tr("&CSV…")),
          std::pair("md", tr("&Markdown…")), std::pair("json", tr("&JSON…"))}) {
        menu->addAction(text, this, [this, own = QString(ending)] { exportAs(own); })
            ->setObjectName(QString("audit.export.") + ending);
    }
    button->setMenu(menu);
    button->setShortcut(Qt::CTRL | Qt::Key_E);
    return button;
}

void AuditWindow::addPaths(const QStringList& paths) {
    for (const QString& path : paths) {
        paths_.push_back(utf8Path(path.toStdString()));
    }
    start([all = paths_] { return audit::exportsAt(all); });
}

void AuditWindow::showSyntheticEstate() {
    start([] {
        return Result<std::vector<audit::Export>>(
            audit::exportsOf(audit::auditor().syntheticExports(presentInstant())));
    });
}

void AuditWindow::start(const std::function<Result<std::vector<audit::Export>>()>& exports) {
    reading_.cancel();
    progress_->setValue(0);
    progress_->show();
    commands_->setEnabled(false);
    showMessage(tr("Looking for exports…"), report::Tone::Muted);
    const auto work = [this, exports, data = referenceData_](BackgroundTask::Promise& promise) {
        int shown = -1;
        const auto report = [&](const std::string& path, double share) {
            if (promise.isCanceled()) {
                refuse("The audit was stopped.", {});
            }
            if (const auto step = static_cast<int>(share * progressSteps);
                std::exchange(shown, step) != step) {
                promise.addResult([this, step, path] {
                    progress_->setValue(step);
                    showMessage(tr("Reading %1").arg(toQt(path)), report::Tone::Muted);
                });
            }
        };
        return exports()
            .and_then([&](const std::vector<audit::Export>& all) {
                return audit::auditOf(all, {data->catalog, data->prices, {}, presentInstant()}, report);
            })
            .map([](audit::Audit done) { return std::make_shared<const audit::Audit>(std::move(done)); });
    };
    reading_.start(
        work, [this](const Result<std::shared_ptr<const audit::Audit>>& outcome) { showOutcome(outcome); });
}

void AuditWindow::showOutcome(const Result<std::shared_ptr<const audit::Audit>>& outcome) {
    progress_->hide();
    showMessage(outcome ? QString() : toQt(outcome.error().text()), report::Tone::Bad);
    commands_->setEnabled(outcome.has_value());
    if (!outcome) {
        return;
    }
    audit_ = *outcome;
    for (BlockView* view : {systems_, bill_}) {
        view->setSubject(tr("Audit"));
    }
    unknowns_->present({report::unknownNotes(*audit_)});
    systems_->present(orSentence(report::resourceBlocks(*audit_, true),
                                 tr("No file describes a resource. Add more files, or drop them here.")));
    bill_->present(orSentence(report::billBlocks(*audit_, true),
                              tr("No file is a bill. Add one to check Stoker's prices against it.")));
    files_->present(report::inputBlocks(*audit_));
    showRecommendation(0);
}

void AuditWindow::showRecommendation(std::size_t place) {
    report::ReportTable table = report::recommendationTable(*audit_);
    table.pickable = true;
    const bool exists = place < table.rows.size();
    if (exists) {
        table.rows[place].kind = report::RowRole::Chosen;
    }
    report::ReportBlocks blocks = report::auditAnswer(*audit_);
    blocks.emplace_back(std::move(table));
    answer_->present(blocks);
    chosen_->present(exists ? report::recommendationBlocks(*audit_, place) : report::ReportBlocks());
}

void AuditWindow::showMessage(const QString& text, report::Tone tone) {
    message_->setTone(tone);
    message_->setTextOrHide(text);
}

void AuditWindow::exportAs(const QString& ending) {
    const QString path = fileToSave("audit." + ending);
    if (path.isEmpty()) {
        return;
    }
    const report::ReportSettings settings{.date = QDate::currentDate().toString(Qt::ISODate).toStdString()};
    const report::Paper paper = QLocale().measurementSystem() == QLocale::ImperialUSSystem
                                    ? report::Paper::Letter
                                    : report::Paper::A4;
    writing_.start(
        [audit = audit_, path, settings, paper] {
            return report::writeAudit(*audit, path.toStdString(), settings, *pdfTypesetter(paper));
        },
        [this, path](const Result<>& written) {
            showMessage(written ? tr("Written to %1").arg(path) : toQt(written.error().text()),
                        written ? report::Tone::Good : report::Tone::Bad);
        });
}

void AuditWindow::plan() {
    if (const auto platform = audit::platformOf(*audit_, referenceData_->catalog)) {
        emit planAsked(*platform);
    } else {
        showMessage(toQt(platform.error().text()), report::Tone::Bad);
    }
}

/// Escape would throw away an audit that may have taken minutes to read.
void AuditWindow::keyPressEvent(QKeyEvent* event) {
    if (!event->matches(QKeySequence::Cancel)) {
        Dialog::keyPressEvent(event);
    }
}

bool AuditWindow::focusNextPrevChild(bool next) {
    tabInReadingOrder(this);
    return Dialog::focusNextPrevChild(next);
}

void AuditWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPathsIn(*event).isEmpty());
}

void AuditWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    addPaths(localPathsIn(*event));
}

} // namespace stoker::ui
