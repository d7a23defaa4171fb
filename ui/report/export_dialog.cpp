#include "ui/report/export_dialog.h"

#include "pricing/price_warnings.h"
#include "ui/report/option_box.h"
#include "ui/report/pdf/pdf_report.h"
#include "ui/state/background_task.h"
#include "ui/state/workbench.h"
#include "ui/theme/settings.h"
#include "ui/theme/text.h"
#include "ui/widgets/page_parts.h"

#include <QDate>
#include <QDesktopServices>
#include <QDir>
#include <QFormLayout>
#include <QRegularExpression>
#include <QUrl>

namespace stoker::ui {
namespace {

report::Paper usualPaper() {
    const QLocale::Territory here = QLocale::system().territory();
    return here == QLocale::UnitedStates || here == QLocale::Canada ? report::Paper::Letter
                                                                    : report::Paper::A4;
}

QString asFileName(QString title) {
    static const QRegularExpression unsafe("[\\x00-\\x1f/\\\\:*?\"<>|.]+");
    return title.replace(unsafe, " ").simplified().left(60);
}

} // namespace

ExportDialog::ExportDialog(Workbench& workbench, ReportPrompts prompts, QWidget* parent)
    : Dialog("export", tr("Export a report"), parent), workbench_(&workbench), prompts_(std::move(prompts)),
      fields_(new QWidget), form_(new QFormLayout(fields_)), format_(new QComboBox),
      option_(new OptionBox(workbench, "export.option")), title_(makeField("export.title", {})),
      author_(makeField("export.author", {})), paper_(new QComboBox), logoRow_(new QWidget),
      logo_(makeField("export.logo", tr("None, or a PNG, JPEG or SVG file"))),
      waiting_(makeParagraph({}, TextStyle::Body, report::Tone::Warning)), outcome_(makeParagraph()),
      open_(makeButton("export.open", tr("Open it"),
                       [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(written_)); })),
      export_(makeButton("export.start", tr("Export…"))) {
    buildForm();
    waiting_->setObjectName("export.waiting");
    outcome_->setObjectName("export.outcome");

    QDialogButtonBox* buttons = makeButtons(export_);
    close_ = buttons->button(QDialogButtonBox::Cancel);
    buttons->addButton(open_, QDialogButtonBox::ActionRole);

    paddedColumnIn(this, {fields_, waiting_, outcome_, nullptr, buttons});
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
    task_.wait();
}

void ExportDialog::buildForm() {
    const QSettings remembered = windowSettings();
    format_->addItems({tr("PDF for finance, two pages"), tr("PDF, the full edition"),
                       tr("Excel workbook, with live formulas"), tr("Markdown, for a review"),
                       tr("CSV of the cost lines"), tr("CSV of the options")});
    format_->setCurrentIndex(std::clamp(remembered.value("report/kind").toInt(), 0, format_->count() - 1));
    paper_->addItems({tr("A4"), tr("Letter")});
    paper_->setCurrentIndex(
        static_cast<int>(named<report::Paper>(remembered.value("report/paper").toString().toStdString())
                             .value_or(usualPaper())));
    title_->setPlaceholderText(toQt(workbench_->document().scenario().values.text("name")));
    author_->setText(remembered.value("report/author").toString());
    logo_->setText(remembered.value("report/logo").toString());
    logo_->setAccessibleName(tr("Logo"));

    QPushButton* choose = makeButton("export.chooseLogo", tr("Choose…"), [this] {
        if (const QString path = prompts_.logoToOpen(this, logo_->text()); !path.isEmpty()) {
            logo_->setText(path);
        }
    });
    columnIn(logoRow_)->addLayout(rowOf({logo_, choose}));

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
    paper_->setObjectName("export.paper");
}

report::ReportFormat ExportDialog::format() const {
    return static_cast<report::ReportFormat>(format_->currentIndex());
}

void ExportDialog::refresh() {
    form_->setRowVisible(paper_, isPdf(format()));
    form_->setRowVisible(logoRow_, isPdf(format()));
    fields_->setEnabled(!task_.isBusy());
    waiting_->setTextOrHide(whyNotCurrent(*workbench_));
    export_->setEnabled(workbench_->isCurrent() && !task_.isBusy());
    open_->setVisible(!written_.isEmpty());
    close_->setText(task_.isBusy() ? tr("Cancel") : tr("Close"));
}

QString ExportDialog::suggestedPath() const {
    const QString& scenario = workbench_->document().path();
    const QString folder = scenario.isEmpty()
                               ? windowSettings().value("report/folder", QDir::homePath()).toString()
                               : QFileInfo(scenario).absolutePath();
    const QString name = asFileName(title_->text().isEmpty() ? title_->placeholderText() : title_->text());
    return QDir(folder).filePath(
        (name.isEmpty() ? tr("Report") : name) +
        (format() == report::ReportFormat::OptionsCsv ? tr(" options") : QString()) +
        (format() == report::ReportFormat::FinancePdf ? tr(" for finance") : QString()) + '.' +
        toQt(endingOf(format())));
}

void ExportDialog::accept() {
    if (task_.isBusy() || !workbench_->isCurrent()) {
        return;
    }
    const QString path = prompts_.reportToSave(this, suggestedPath());
    // The prices may have changed while the question was open.
    if (!path.isEmpty() && workbench_->isCurrent()) {
        startWriting(path);
    }
}

void ExportDialog::reject() {
    cancelled_ = true;
    closing_ = true;
    if (!task_.isBusy()) {
        QDialog::reject();
    }
}

void ExportDialog::startWriting(const QString& path) {
    const auto paper = static_cast<report::Paper>(paper_->currentIndex());
    const QString logo = isPdf(format()) ? logo_->text().trimmed() : QString();
    report::ReportRequest request{
        .path = path.toStdString(),
        .format = format(),
        .settings = {.optionId = option_->currentData().toString().toStdString(),
                     .title = title_->text().toStdString(),
                     .author = author_->text().trimmed().toStdString(),
                     .date = QDate::currentDate().toString(Qt::ISODate).toStdString(),
                     .warnings = workbench_->referenceData().warnings}};
    request.priceWarning =
        pricing::priceWarning(*workbench_->anyAdvice(), request.settings.optionId, request.settings.date);
    QSettings remembered = windowSettings();
    remembered.setValue("report/kind", format_->currentIndex());
    remembered.setValue("report/paper", toQt(nameOf(paper)));
    remembered.setValue("report/author", author_->text());
    remembered.setValue("report/logo", logo_->text());
    remembered.setValue("report/folder", QFileInfo(path).absolutePath());

    cancelled_ = false;
    written_.clear();
    outcome_->setTone(report::Tone::Muted);
    outcome_->setText(tr("Writing the report…"));
    task_.start(
        [this, request, paper, logo, scenario = workbench_->document().scenario(),
         advice = workbench_->anyAdvice(), referenceData = workbench_->sharedReferenceData()] {
            return pdfTypesetter(paper, logo).and_then([&](report::Typesetter typesetter) {
                report::ReportRequest whole = request;
                whole.typesetter = std::move(typesetter);
                return report::writeReport({scenario, *advice, referenceData->catalog, referenceData->prices,
                                            referenceData->listPrices.get()},
                                           std::move(whole),
                                           {threadsBesideWindow(), [this] { return cancelled_.load(); }});
            });
        },
        [this, path](const auto& outcome) { finishWriting(path, outcome); });
    refresh();
}

void ExportDialog::finishWriting(const QString& path, const Result<std::vector<std::string>>& outcome) {
    if (closing_) {
        QDialog::reject();
        return;
    }
    if (outcome) {
        written_ = path;
        QStringList lines{tr("Written to %1").arg(QDir::toNativeSeparators(path))};
        std::ranges::transform(*outcome, std::back_inserter(lines), toQt);
        outcome_->setTone(outcome->empty() ? report::Tone::Good : report::Tone::Warning);
        outcome_->setText(lines.join('\n'));
    } else {
        outcome_->setTone(report::Tone::Bad);
        outcome_->setText(toQt(outcome.error().text()));
    }
    refresh();
    resize(width(), std::max(height(), heightForWidth(width())));
}

} // namespace stoker::ui
