#include "ui/calibration/calibration_dialog.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/quantity_text.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/figure_table.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace stoker {
namespace {

FigureTable* makePaceTable(const QString& objectName, const QString& firstTitle) {
    return new FigureTable(objectName, {{firstTitle, Qt::AlignLeft, true},
                                        {CalibrationDialog::tr("Epoch"), Qt::AlignRight},
                                        {CalibrationDialog::tr("Rate"), Qt::AlignRight},
                                        {CalibrationDialog::tr("Limit")}});
}

FigureRow paceRow(const QString& title, const Pace& pace) {
    return {title,
            {{.text = title},
             {.text = pace.epoch ? toQt(formatDuration(*pace.epoch)) : "–"},
             {.text = toQt(formatRate(pace.rate))},
             {.text = pace.limit ? toQt(labelOf(*pace.limit)) : QString()}}};
}

Result<Observation> readObservation(const QString& resultFile, const QString& epochTime, bool firstEpoch) {
    if (resultFile.isEmpty()) {
        return parseDuration(epochTime.toStdString()).map([&](Duration time) {
            return Observation(ObservedEpoch{time, firstEpoch});
        });
    }
    return readFile(QFileInfo(resultFile).filesystemFilePath(), largestBenchmarkResult)
        .and_then(readMeasuredRuns)
        .map([](std::vector<MeasuredRun> runs) { return Observation(std::move(runs)); });
}

} // namespace

void CalibrationDialog::openFor(Workbench& workbench, QWidget* parent) {
    if (workbench.isCurrent() && workbench.selectedOption() != nullptr) {
        (new CalibrationDialog(workbench, parent))->open();
    }
}

CalibrationDialog::CalibrationDialog(Workbench& workbench, QWidget* parent)
    : QDialog(parent), workbench_(&workbench),
      measured_(
          measuredLayout(workbench.document().scenario(), *workbench.advice(), *workbench.selectedOption())),
      epochTime_(new QLineEdit), firstEpoch_(new QCheckBox(tr("It was the first epoch"))),
      resultFile_(new QLineEdit), verdict_(makeParagraph()),
      comparison_(makePaceTable("calibration.comparison", tr("Figure"))),
      remedies_(makePaceTable("calibration.remedies", tr("Set-up"))),
      notes_(makeParagraph({}, TextStyle::Small, Tone::Muted)), preview_(buildPreview()) {
    setObjectName("calibration");
    setWindowTitle(tr("Calibrate"));
    setAttribute(Qt::WA_DeleteOnClose);
    verdict_->setObjectName("calibration.verdict");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    apply_ = buttons->addButton(tr("Apply"), QDialogButtonBox::AcceptRole);
    apply_->setObjectName("calibration.apply");
    apply_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &CalibrationDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(cardPadding, cardPadding, cardPadding, cardPadding);
    column->setSpacing(cardGap);
    column->addWidget(makeParagraph(toQt(workbench.selectedOption()->name), TextStyle::Strong));
    column->addLayout(buildForm());
    column->addWidget(verdict_);
    column->addWidget(preview_);
    column->addStretch();
    column->addWidget(buttons);
    preview_->hide();
    resize(84 * gridStep, 76 * gridStep);
    refresh();
}

QLayout* CalibrationDialog::buildForm() {
    epochTime_->setObjectName("calibration.epochTime");
    epochTime_->setAccessibleName(tr("Epoch time"));
    epochTime_->setPlaceholderText(tr("Such as 163 min"));
    firstEpoch_->setObjectName("calibration.firstEpoch");
    resultFile_->setObjectName("calibration.resultFile");
    resultFile_->setAccessibleName(tr("Benchmark result"));
    resultFile_->setPlaceholderText(tr("fio JSON, or DLIO’s summary.json"));
    auto* browse = new QPushButton(tr("Choose…"));
    browse->setAutoDefault(false);

    // There is one measurement, so entering either clears the other.
    for (const auto& pair : {std::pair(epochTime_, resultFile_), std::pair(resultFile_, epochTime_)}) {
        connect(pair.first, &QLineEdit::textChanged, this, [this, other = pair.second] {
            const QSignalBlocker quiet(other);
            other->clear();
            refresh();
        });
    }
    connect(firstEpoch_, &QCheckBox::toggled, this, &CalibrationDialog::refresh);
    connect(browse, &QPushButton::clicked, this, &CalibrationDialog::chooseResultFile);

    auto* form = new QGridLayout;
    form->setSpacing(gridStep);
    form->addWidget(new Label(tr("Epoch time")), 0, 0);
    form->addWidget(epochTime_, 0, 1);
    form->addWidget(firstEpoch_, 0, 2);
    form->addWidget(new Label(tr("Or a benchmark result")), 1, 0);
    form->addWidget(resultFile_, 1, 1);
    form->addWidget(browse, 1, 2, Qt::AlignLeft);
    return form;
}

QWidget* CalibrationDialog::buildPreview() {
    auto* preview = new QWidget;
    auto* column = new QVBoxLayout(preview);
    column->setContentsMargins({});
    column->setSpacing(cardGap);
    column->addWidget(makeTableCard(tr("Predicted against measured"), comparison_));
    column->addWidget(makeTableCard(tr("The job after calibration"), remedies_));
    column->addWidget(notes_);
    return preview;
}

void CalibrationDialog::chooseResultFile() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Open a benchmark result"), resultFile_->text());
    if (!path.isEmpty()) {
        resultFile_->setText(path);
    }
}

void CalibrationDialog::refresh() {
    calibration_.reset();
    apply_->setEnabled(false);
    preview_->setEnabled(false);
    firstEpoch_->setEnabled(resultFile_->text().isEmpty());
    task_.start(
        [measured = measured_, knowledge = workbench_->sharedKnowledge(), file = resultFile_->text(),
         time = epochTime_->text(), first = firstEpoch_->isChecked()] {
            return readObservation(file, time, first).and_then([&](const Observation& observed) {
                return calibrate(measured, observed, knowledge->catalog, knowledge->prices);
            });
        },
        [this](const Result<Calibration>& outcome) { receive(outcome); });
}

void CalibrationDialog::receive(const Result<Calibration>& outcome) {
    if (outcome) {
        calibration_ = *outcome;
        present(*outcome);
    } else if (epochTime_->text().isEmpty() && resultFile_->text().isEmpty()) {
        verdict_->setTone(Tone::Muted);
        verdict_->setText(tr("Enter what you measured on this layout. Nothing changes until you apply it."));
    } else {
        verdict_->setTone(Tone::Bad);
        verdict_->setText(toQt(outcome.error().text()));
    }
    preview_->setEnabled(true);
    preview_->setVisible(outcome.has_value());
    apply_->setEnabled(outcome.has_value());
}

void CalibrationDialog::present(const Calibration& calibration) {
    verdict_->setTone(Tone::Plain);
    verdict_->setText(toQt(calibration.verdict));
    comparison_->setRows({paceRow(tr("Measured in %1").arg(toQt(calibration.observed)), calibration.measured),
                          paceRow(tr("Predicted"), calibration.predicted),
                          paceRow(tr("Calibrated"), calibration.calibrated)});
    std::vector<FigureRow> rows;
    rows.reserve(calibration.remedies.size());
    for (const Remedy& remedy : calibration.remedies) {
        rows.push_back(paceRow(toQt(remedy.change), remedy.pace));
    }
    remedies_->setRows(std::move(rows));
    QStringList notes;
    for (const std::string& note : calibration.notes) {
        notes << toQt(note);
    }
    notes_->setText(notes.join(' '));
}

void CalibrationDialog::accept() {
    if (calibration_ && calibration_->scenario != workbench_->document().scenario()) {
        workbench_->document().edit(calibration_->scenario, tr("calibrate"));
        workbench_->selectWhenReady(toQt(calibration_->layoutId));
    }
    QDialog::accept();
}

} // namespace stoker
