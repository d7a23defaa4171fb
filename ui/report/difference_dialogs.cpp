#include "ui/report/difference_dialogs.h"

#include "core/base/files.h"
#include "core/report/document/sections.h"
#include "core/scenario/limits.h"
#include "core/storage/registry.h"
#include "ui/report/block_view.h"
#include "ui/report/option_box.h"
#include "ui/report/repricing.h"
#include "ui/state/workbench.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QTabWidget>

namespace stoker {
namespace {

QDialog* makeReadingDialog(const QString& name, const QString& title, QWidget* content, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName(name);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->setContentsMargins(cardPadding, cardGap, cardPadding, cardGap);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(content);
    column->addWidget(buttons);
    dialog->resize(QSize(100 * gridStep, 90 * gridStep).boundedTo(parent->size()));
    return dialog;
}

ReportBlocks justSaying(const std::string& sentence) {
    return {ReportText{sentence}};
}

ReportBlocks pendingBlocks(const Workbench& workbench) {
    return justSaying(
        (workbench.isCurrent() ? QObject::tr("Working out the difference…") : whyNotCurrent(workbench))
            .toStdString());
}

ReportBlocks differenceBlocks(const Result<Comparison>& comparison, const std::string& firstName = {}) {
    if (!comparison) {
        return justSaying(comparison.error().text());
    }
    ReportBlocks blocks = comparisonBlocks(*comparison);
    blocks.insert(blocks.begin() + 1, ReportText{sidesSentence(*comparison, firstName, "the open scenario")});
    return blocks;
}

Result<Comparison> compareWithFile(const QString& path, const Scenario& open, const Knowledge& knowledge) {
    const auto text = readFile(path.toStdU16String(), limits::scenarioFile);
    if (!text) {
        return failure(text);
    }
    const auto standing = [&](const Scenario& scenario) {
        return standingOf(scenario, knowledge.catalog, knowledge.prices);
    };
    auto first = readScenario(*text, serviceInputs()).and_then(standing);
    if (!first) {
        return badInput(path.toStdString(), first.error().text(), {});
    }
    return standing(open).map([&](Snapshot second) {
        return compareDesigns(std::move(*first), std::move(second), knowledge.catalog, knowledge.prices);
    });
}

} // namespace

void showRepricing(const Repricing& repricing, const Workbench& workbench, QWidget* parent) {
    auto* difference = new BlockView("repricing.difference");
    auto* approved = new BlockView("repricing.approved");
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->setStyleSheet(QString("QTabWidget::tab-bar { left: %1px; }").arg(cardPadding));
    tabs->addTab(difference, QObject::tr("What changed"));
    tabs->addTab(approved, QObject::tr("As approved"));
    QDialog* dialog = makeReadingDialog("repricing", QObject::tr("Reprice"), tabs, parent);
    const auto present = [=, &repricing, &workbench] {
        const auto& signOff = repricing.signOff();
        if (!signOff || !*signOff) {
            const auto why =
                justSaying(signOff ? signOff->error().text()
                                   : QObject::tr("The scenario is not signed off.").toStdString());
            approved->present(why);
            difference->present(why);
            return;
        }
        approved->present(approvedBlocks(**signOff));
        difference->present(repricing.comparison() ? differenceBlocks(*repricing.comparison())
                                                   : pendingBlocks(workbench));
    };
    QObject::connect(&repricing, &Repricing::changed, dialog, present);
    present();
    dialog->open();
}

void showComparisonWith(const QString& path, Workbench& workbench, QWidget* parent) {
    auto* view = new BlockView("comparison.difference");
    QDialog* dialog = makeReadingDialog("comparison", QObject::tr("Compare"), view, parent);
    // The connection holds the task, so that it goes with the dialog.
    const auto compare = [=, &workbench, task = std::make_shared<LatestTask>()] {
        view->present(pendingBlocks(workbench));
        if (!workbench.isCurrent()) {
            return;
        }
        task->start(
            [path, open = workbench.document().scenario(), knowledge = workbench.sharedKnowledge()] {
                return compareWithFile(path, open, *knowledge);
            },
            [=, &workbench](const Result<Comparison>& comparison) {
                if (workbench.isCurrent()) {
                    view->present(differenceBlocks(comparison, QFileInfo(path).fileName().toStdString()));
                }
            });
    };
    QObject::connect(&workbench, &Workbench::statusChanged, dialog, compare);
    compare();
    dialog->open();
}

} // namespace stoker
