#include "ui/report/export_dialog.h"

#include "ui/report/option_box.h"
#include "ui/settings.h"
#include "ui/state/latest_task.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/controls.h"

#include <QDate>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QThread>
#include <QUrl>

namespace stoker {
namespace {

Paper usualPaper() {
    const QLocale::Territory here = QLocale::system().territory();
    return here == QLocale::UnitedStates || here == QLocale::Canada ? Paper::Letter : Paper::A4;
}

QString asFileName(QString title) {
    static const QRegularExpression unsafe("[\\x00-\\x1f/\\\\:*?\"<>|.]+");
    return title.replace(unsafe, " ").simplified().left(60);
}

} // namespace

ExportDialog::ExportDialog(Workbench& workbench, ReportPrompts prompts, QWidget* parent)
    : QDialog(parent), workbench_(&workbench), prompts_(std::move(prompts)), fields_(new QWidget),
      form_(new QFormLayout(fields_)), format_(new QComboBox),
      option_(new OptionBox(workbench, "export.option")), title_(new QLineEdit), author_(new QLineEdit),
      paper_(new QComboBox), logoRow_(new QWidget), logo_(new QLineEdit),
      waiting_(makeParagraph({}, TextStyle::Body, Tone::Warning)), outcome_(makeParagraph()) {
    setObjectName("export");
    setWindowTitle(tr("Export a report"));
    setAttribute(Qt::WA_DeleteOnClose);
    buildForm();
    waiting_->setObjectName("export.waiting");
    outcome_->setObjectName("export.outcome");

    auto* buttons = new QDialogButtonBox;
    open_ = buttons->addButton(tr("Open it"), QDialogButtonBox::ActionRole);
    close_ = buttons->addButton(QDialogButtonBox::Close);
    export_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    export_->setObjectName("export.start");
    export_->setDefault(true);
    connect(open_, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(written_)); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(cardPadding, cardPadding, cardPadding, cardPadding);
    column->setSpacing(cardGap);
    for (QWidget* part : std::initializer_list<QWidget*>{fields_, waiting_, outcome_}) {
        column->addWidget(part);
    }
    column->addStretch();
    column->addWidget(buttons);
    setMinimumSize(68 * gridStep, 44 * gridStep);

    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    connect(&workbench, &Workbench::statusChanged, this, [this] {
        // What is being written no longer answers the inputs.
        cancelled_ = cancelled_ || !workbench_->isCurrent();
        refresh();
    });
    refresh();
}

ExportDialog::~ExportDialog() {
    cancelled_ = true;
    errand_.wait();
}

void ExportDialog::buildForm() {
    const QSettings remembered = windowSettings();
    format_->addItems({tr("PDF, to read and print"), tr("Excel workbook, with live formulas"),
                       tr("Markdown, for a review"), tr("CSV of the cost lines"), tr("CSV of the options")});
    format_->setCurrentIndex(std::clamp(remembered.value("report/format").toInt(), 0, format_->count() - 1));
    paper_->addItems({tr("A4"), tr("Letter")});
    paper_->setCurrentIndex(static_cast<int>(
        named<Paper>(remembered.value("report/paper").toString().toStdString()).value_or(usualPaper())));
    title_->setPlaceholderText(toQt(workbench_->document().scenario().values.text("name")));
    author_->setText(remembered.value("report/author").toString());
    logo_->setText(remembered.value("report/logo").toString());
    logo_->setPlaceholderText(tr("None, or a PNG, JPEG or SVG file"));
    logo_->setAccessibleName(tr("Logo"));

    auto* choose = new QPushButton(tr("Choose…"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        if (const QString path = prompts_.logoToOpen(this, logo_->text()); !path.isEmpty()) {
            logo_->setText(path);
        }
    });
    auto* row = new QHBoxLayout(logoRow_);
    row->setContentsMargins({});
    row->addWidget(logo_);
    row->addWidget(choose);

    form_->setContentsMargins({});
    form_->setSpacing(gridStep);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form_->addRow(tr("&Format"), format_);
    form_->addRow(tr("&Option"), option_);
    form_->addRow(tr("&Title"), title_);
    form_->addRow(tr("&Author"), author_);
    form_->addRow(tr("&Paper"), paper_);
    form_->addRow(tr("Logo"), logoRow_);
    format_->setObjectName("export.format");
    title_->setObjectName("export.title");
    author_->setObjectName("export.author");
    paper_->setObjectName("export.paper");
    logo_->setObjectName("export.logo");
}

ReportFormat ExportDialog::format() const {
    return static_cast<ReportFormat>(format_->currentIndex());
}

void ExportDialog::refresh() {
    form_->setRowVisible(paper_, format() == ReportFormat::Pdf);
    form_->setRowVisible(logoRow_, format() == ReportFormat::Pdf);
    fields_->setEnabled(!writing_);
    waiting_->setTextOrHide(whyNotCurrent(*workbench_));
    export_->setEnabled(workbench_->isCurrent() && !writing_);
    open_->setVisible(!written_.isEmpty());
    close_->setText(writing_ ? tr("Cancel") : tr("Close"));
}

QString ExportDialog::suggestedPath() const {
    const QString& scenario = workbench_->document().path();
    const QString folder = scenario.isEmpty()
                               ? windowSettings().value("report/folder", QDir::homePath()).toString()
                               : QFileInfo(scenario).absolutePath();
    const QString name = asFileName(title_->text().isEmpty() ? title_->placeholderText() : title_->text());
    return QDir(folder).filePath((name.isEmpty() ? tr("Report") : name) +
                                 (format() == ReportFormat::OptionsCsv ? tr(" options") : QString()) + '.' +
                                 endingOf(format()));
}

void ExportDialog::accept() {
    if (writing_ || !workbench_->isCurrent()) {
        return;
    }
    const QString path = prompts_.reportToSave(this, suggestedPath(), format());
    // The prices may have changed while the question was open.
    if (!path.isEmpty() && workbench_->isCurrent()) {
        startWriting(path);
    }
}

void ExportDialog::reject() {
    cancelled_ = true;
    closing_ = true;
    if (!writing_) {
        QDialog::reject();
    }
}

void ExportDialog::startWriting(const QString& path) {
    const ReportRequest request{
        .path = path,
        .format = format(),
        .paper = static_cast<Paper>(paper_->currentIndex()),
        .logoPath = logo_->text().trimmed(),
        .settings = {.optionId = option_->currentData().toString().toStdString(),
                     .title = title_->text().toStdString(),
                     .author = author_->text().trimmed().toStdString(),
                     .date = QDate::currentDate().toString(Qt::ISODate).toStdString()}};
    QSettings remembered = windowSettings();
    remembered.setValue("report/format", format_->currentIndex());
    remembered.setValue("report/paper", toQt(nameOf(request.paper)));
    remembered.setValue("report/author", author_->text());
    remembered.setValue("report/logo", logo_->text());
    remembered.setValue("report/folder", QFileInfo(path).absolutePath());

    writing_ = true;
    cancelled_ = false;
    written_.clear();
    outcome_->setTone(Tone::Muted);
    outcome_->setText(tr("Writing the report…"));
    refresh();
    errand_.start([this, request, scenario = workbench_->document().scenario(), advice = workbench_->advice(),
                   knowledge = workbench_->sharedKnowledge()](const Errand::Line& line) {
        const Effort effort{.threads = static_cast<unsigned>(std::max(1, QThread::idealThreadCount() - 1)),
                            .cancelled = [this] { return cancelled_.load(); }};
        Result<std::vector<std::string>> outcome;
        try {
            outcome = writeReport(scenario, *advice, *knowledge, request, effort);
        } catch (const std::exception& fault) {
            outcome = tl::unexpected(engineFault(fault));
        }
        line.deliver([this, path = request.path, outcome] { finishWriting(path, outcome); });
    });
}

void ExportDialog::finishWriting(const QString& path, const Result<std::vector<std::string>>& outcome) {
    writing_ = false;
    if (closing_) {
        QDialog::reject();
        return;
    }
    if (outcome) {
        written_ = path;
        QStringList lines{tr("Written to %1").arg(QDir::toNativeSeparators(path))};
        std::ranges::transform(*outcome, std::back_inserter(lines), toQt);
        outcome_->setTone(outcome->empty() ? Tone::Good : Tone::Warning);
        outcome_->setText(lines.join('\n'));
    } else {
        outcome_->setTone(Tone::Bad);
        outcome_->setText(toQt(outcome.error().text()));
    }
    refresh();
    resize(width(), std::max(height(), heightForWidth(width())));
}

} // namespace stoker
