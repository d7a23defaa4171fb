#include "ui/report/prompts.h"

#include "ui/dialogs.h"

#include <QFileDialog>

namespace stoker {
namespace {

QString chooseReportFile(QWidget* parent, const QString& suggested, ReportFormat format) {
    const QString ending = endingOf(format);
    QFileDialog dialog(parent, QObject::tr("Export the report"), suggested,
                       QString("%1 (*.%2)").arg(ending.toUpper(), ending));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace

ReportPrompts desktopReportPrompts() {
    return {.reportToSave = chooseReportFile,
            .logoToOpen =
                [](QWidget* parent, const QString& startAt) {
                    return QFileDialog::getOpenFileName(parent, QObject::tr("Choose a logo"), startAt,
                                                        QObject::tr("Pictures (*.png *.jpg *.jpeg *.svg)"));
                },
            .scenarioToCompare =
                [](QWidget* parent, const QString& startAt) {
                    return desktopDialogs(parent).fileToOpen(startAt);
                }};
}

} // namespace stoker
