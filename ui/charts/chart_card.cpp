#include "ui/charts/chart_card.h"

#include "core/base/files.h"
#include "ui/charts/chart_view.h"
#include "ui/state/workbench.h"
#include "ui/text.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>
#include <QToolTip>

namespace stoker {
namespace {

constexpr std::array chartFormats{ChartFormat::Png, ChartFormat::Svg, ChartFormat::Csv};

QString chooseChartFile(QWidget* parent, const QString& suggestion, const QString& filter) {
    QFileDialog dialog(parent, ChartCard::tr("Save the chart"), suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace

ChartCard::ChartCard(const QString& title, ChartView* chart, Workbench& workbench)
    : Card(title, chart), askForFile([this](const QString& suggestion, const QString& filter) {
          return chooseChartFile(this, suggestion, filter);
      }),
      chart_(chart), workbench_(&workbench), menu_(new QMenu(this)),
      menuButton_(makeLink(tr("Export"), chart->objectName() + ".menu")),
      failure_(makeParagraph({}, TextStyle::Small, Tone::Bad)) {
    setObjectName(chart->objectName() + ".card");
    menuButton_->setFont(fontOf(TextStyle::Small));
    menuButton_->setAccessibleName(tr("Copy or save: %1").arg(title));
    menuButton_->setToolTip(tr("Copy or save as PNG, SVG or CSV"));
    menuButton_->setMenu(menu_);
    menuButton_->setPopupMode(QToolButton::InstantPopup);
    heading()->addWidget(menuButton_);
    failure_->setObjectName(chart->objectName() + ".failure");
    body()->addWidget(failure_);
    body()->setSpacing(gridStep / 2);
    failure_->hide();
    addCommands();

    const auto enable = [this] {
        for (QAction* action : menu_->actions()) {
            action->setEnabled(isExportable());
        }
    };
    connect(&workbench, &Workbench::statusChanged, this, enable);
    connect(chart, &ChartView::csvChanged, this, enable);
    enable();
    connect(chart, &ChartView::copyAsked, this, [this] { copy(ChartFormat::Png); });
    chart->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(chart, &QWidget::customContextMenuRequested, this,
            [this](QPoint position) { menu_->popup(chart_->mapToGlobal(position)); });
}

void ChartCard::addToHeading(QWidget* widget) {
    heading()->insertWidget(heading()->count() - 1, widget);
}

void ChartCard::addCommands() {
    for (const ChartFormat format : chartFormats) {
        const QString keys = QKeySequence(QKeySequence::Copy).toString(QKeySequence::NativeText);
        const QString text = tr("Copy as %1").arg(suffixOf(format).toUpper());
        menu_
            ->addAction(format == ChartFormat::Png ? text + '\t' + keys : text, this,
                        [this, format] { copy(format); })
            ->setObjectName(chart_->objectName() + ".copy." + suffixOf(format));
    }
    menu_->addSeparator();
    for (const ChartFormat format : chartFormats) {
        menu_
            ->addAction(tr("Save as %1…").arg(suffixOf(format).toUpper()), this,
                        [this, format] { save(format); })
            ->setObjectName(chart_->objectName() + ".save." + suffixOf(format));
    }
}

bool ChartCard::isExportable() const {
    return workbench_->isCurrent() && !chart_->csv().empty();
}

QString ChartCard::pictureTitle() const {
    return chart_->accessibleName() + " · " + workbench_->document().title();
}

void ChartCard::copy(ChartFormat format) {
    if (isExportable()) {
        QGuiApplication::clipboard()->setMimeData(chartAsMimeData(*chart_, pictureTitle(), format).release());
        confirm(tr("Copied"));
    }
}

void ChartCard::save(ChartFormat format) {
    if (!isExportable()) {
        return;
    }
    const QByteArray content = exportChart(*chart_, pictureTitle(), format);
    const QString suffix = suffixOf(format);
    const QString path = askForFile(chart_->accessibleName().toLower().replace(' ', '-') + '.' + suffix,
                                    QStringLiteral("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    if (path.isEmpty()) {
        return;
    }
    if (const auto written = writeFileAtomically(path.toStdU16String(), content.toStdString())) {
        confirm(tr("Saved %1").arg(path));
    } else {
        failure_->setTextOrHide(toQt(written.error().text()));
    }
}

void ChartCard::confirm(const QString& words) {
    constexpr int milliseconds = 2000;
    failure_->hide();
    QToolTip::showText(menuButton_->mapToGlobal(QPoint()), plainToolTip(words), menuButton_, {},
                       milliseconds);
}

} // namespace stoker
