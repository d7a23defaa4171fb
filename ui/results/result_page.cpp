#include "ui/results/result_page.h"

#include "ui/advice/advice_page.h"
#include "ui/cost/cost_page.h"
#include "ui/deploy/deploy_page.h"
#include "ui/performance/performance_page.h"
#include "ui/state/workbench.h"
#include "ui/text.h"
#include "ui/theme/theme.h"
#include "ui/what_if/what_if_page.h"
#include "ui/why/why_dialog.h"
#include "ui/widgets/card.h"
#include "ui/widgets/figure_table.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QScrollBar>

namespace stoker {

ResultPage::ResultPage(Workbench& workbench) : workbench_(&workbench), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(cardGap);
}

void ResultPage::addAnswer(const QString& name) {
    answer_ = makeParagraph({}, TextStyle::Headline);
    answer_->setObjectName(name + ".headline");
    underAnswer_ = makeParagraph({}, TextStyle::Body, Tone::Muted);
    auto* words = new QVBoxLayout;
    words->setSpacing(gridStep / 2);
    words->addWidget(answer_);
    words->addWidget(underAnswer_);
    column_->addLayout(words);
}

void ResultPage::setAnswer(const QString& headline, const QString& subline) {
    answer_->setText(headline);
    underAnswer_->setText(subline);
}

TileRow* ResultPage::makeTiles() {
    return new TileRow([this](const QString& figure) {
        if (const Option* selected = workbench_->selectedOption()) {
            showWhy(*workbench_, toQt(selected->id), figure, this);
        }
    });
}

void ResultPage::explainTables() {
    for (const FigureTable* table : findChildren<FigureTable*>()) {
        connect(table, &FigureTable::whyAsked, this, [this](const QString& optionId, const QString& figure) {
            showWhy(*workbench_, optionId, figure, this);
        });
    }
}

void ResultPage::scrollTo(QWidget* part) const {
    for (QWidget* outer = parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer)) {
            area->verticalScrollBar()->setValue(part->mapTo(area->widget(), QPoint()).y() - cardGap);
        }
    }
}

std::vector<ResultTab> makeResultTabs(Workbench& workbench) {
    return {
        {"advice", ResultPage::tr("Advice"), new AdvicePage(workbench)},
        {"performance", ResultPage::tr("Performance"), new PerformancePage(workbench)},
        {"cost", ResultPage::tr("Cost"), new CostPage(workbench)},
        {"what-if", ResultPage::tr("What if"), new WhatIfPage(workbench)},
        {"deploy", ResultPage::tr("Deploy"), new DeployPage(workbench)},
    };
}

} // namespace stoker
