#include "ui/import/import_dialog.h"

#include "core/base/format.h"
#include "ui/import/previews.h"
#include "ui/state/edits.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/page_parts.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QProgressBar>
#include <QScreen>
#include <QScrollArea>
#include <QScrollBar>

namespace stoker {
namespace {

constexpr int importDialogWidth = 84 * gridStep;

} // namespace

ImportDialog::ImportDialog(Workbench& workbench, const QString& path, QWidget* parent)
    : QDialog(parent), workbench_(&workbench), job_(std::in_place, path, workbench.sharedKnowledge()),
      status_(new Label(tr("Reading…"), TextStyle::Body, Tone::Muted)), bar_(new QProgressBar),
      preview_(new QScrollArea), effect_(makeParagraph({}, TextStyle::Small, Tone::Muted)),
      help_(makeButton("import.help", tr("How to make a listing…"), [this, path] {
          reject();
          emit helpWanted(outcome_->isManifest ? path : QString());
      })) {
    setObjectName("import");
    setWindowTitle(tr("Import"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* name = new Label(QDir(path).dirName(), TextStyle::Headline, Tone::Plain, Label::Overflow::Elide);
    name->setToolTip(plainToolTip(QDir::toNativeSeparators(path)));
    status_->setObjectName("import.status");
    bar_->setObjectName("import.progress");
    bar_->setAccessibleName(tr("Progress"));
    bar_->setProperty("thin", true);
    bar_->setTextVisible(false);
    bar_->setMaximum(0);
    preview_->setWidgetResizable(true);
    preview_->setFrameShape(QFrame::NoFrame);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    cancel_ = buttons->button(QDialogButtonBox::Cancel);
    cancel_->setObjectName("import.cancel");
    apply_ = buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole);
    apply_->setObjectName("import.apply");
    apply_->setEnabled(false);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QVBoxLayout* column = columnIn(this);
    column->setContentsMargins(cardPadding, cardPadding, cardPadding, cardPadding);
    auto* heading = new QVBoxLayout;
    heading->setSpacing(0);
    heading->addWidget(name);
    heading->addWidget(status_);
    column->addLayout(heading);
    column->addWidget(bar_);
    column->addWidget(preview_, 1);
    QHBoxLayout* footer = rowOf({help_, effect_, buttons});
    footer->setStretchFactor(effect_, 1);
    column->addLayout(footer);
    preview_->hide();
    help_->hide();
    resize(importDialogWidth, sizeHint().height());

    connect(&poller_, &QTimer::timeout, this, &ImportDialog::poll);
    poller_.start(30);
}

void ImportDialog::poll() {
    outcome_ = job_->outcome();
    if (!outcome_) {
        showProgress(job_->progress());
        return;
    }
    poller_.stop();
    job_.reset();
    showOutcome();
}

void ImportDialog::showProgress(const ScanProgress& progress) {
    constexpr int steps = 1000;
    status_->setText(
        tr("Reading… %1 files so far").arg(toQt(formatWhole(static_cast<double>(progress.files)))));
    if (progress.bytesToRead > 0) {
        bar_->setMaximum(steps);
        bar_->setValue(static_cast<int>(std::min(progress.bytesRead, progress.bytesToRead) * steps /
                                        progress.bytesToRead));
    }
}

void ImportDialog::showOutcome() {
    const auto& content = outcome_->content;
    if (!content) {
        help_->setText(outcome_->isManifest ? tr("Write the Athena query…") : help_->text());
        help_->show();
        apply_->hide();
        cancel_->setText(tr("Close"));
        showPreview(makeRefusalPreview(content.error()), tr("Nothing has changed."), {});
        return;
    }
    apply_->setEnabled(true);
    if (const auto* scan = std::get_if<Scan>(&*content)) {
        // Enter alone never applies a listing that is known to lack files.
        apply_->setText(scan->complete ? tr("Apply") : tr("Apply anyway"));
        apply_->setAutoDefault(scan->complete);
        apply_->setDefault(scan->complete);
        showPreview(makeScanPreview(*scan), tr("Format: %1").arg(toQt(scan->formatName)),
                    tr("Sets the dataset’s size, files and file sizes. No file name is kept."));
    } else {
        apply_->setDefault(true);
        showPreview(makeWorkloadPreview(std::get<ImportedWorkload>(*content)), tr("Format: DLIO workload"),
                    tr("Replaces the whole scenario. Undo brings it back."));
    }
    if (apply_->isDefault()) {
        apply_->setFocus();
    }
}

void ImportDialog::showPreview(QWidget* preview, const QString& format, const QString& effect) {
    status_->setText(format);
    effect_->setText(effect);
    bar_->hide();
    preview_->setWidget(preview);
    preview_->show();
    layout()->activate();
    // As if there were a scroll bar, since one that comes for a moment rewraps the text and then stays.
    const int room = preview_->width() - preview_->verticalScrollBar()->sizeHint().width();
    const int content =
        preview->hasHeightForWidth() ? preview->heightForWidth(room) : preview->sizeHint().height();
    const int wanted = height() - preview_->height() + content;
    const QPoint centre = geometry().center();
    resize(width(), std::min(wanted, screen()->availableGeometry().height() * 9 / 10));
    const QPoint shifted = pos() + centre - geometry().center();
    move(shifted.x(), std::max(shifted.y(), screen()->availableGeometry().top()));
}

void ImportDialog::accept() {
    if (!outcome_ || !outcome_->content) {
        return;
    }
    Document& document = workbench_->document();
    if (const auto* scan = std::get_if<Scan>(&*outcome_->content)) {
        document.edit(withValue(document.scenario(), "dataset.file_size", Value(scan->sizeBins())),
                      tr("import file sizes"));
    } else {
        document.edit(std::get<ImportedWorkload>(*outcome_->content).scenario, tr("import a workload"));
    }
    QDialog::accept();
}

void ImportDialog::done(int result) {
    poller_.stop();
    job_.reset();
    QDialog::done(result);
}

} // namespace stoker
