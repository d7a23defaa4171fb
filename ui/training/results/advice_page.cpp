#include "ui/training/results/advice_page.h"

#include "core/any_kind/any_advice.h"
#include "core/report/training/answer/answer.h"
#include "core/report/training/answer/risks.h"
#include "core/report/training/answer/work.h"
#include "core/report/training/pages.h"
#include "core/training/levers.h"
#include "pricing/price_warnings.h"
#include "pricing/store/price_store.h"
#include "ui/results/levers.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/training/inputs/input_hints.h"
#include "ui/training/results/findings.h"
#include "ui/training/results/ranking.h"
#include "ui/training/results/side_by_side.h"
#include "ui/widgets/page_parts.h"

#include <QMoveEvent>
#include <QScrollBar>
#include <QToolButton>

namespace stoker::ui {
namespace {

std::function<void()> goingToInput(Workbench& workbench, std::string_view key) {
    return [&workbench, name = toQt(key)] { emit workbench.inputWanted(name); };
}

} // namespace

AdvicePage::AdvicePage(Workbench& workbench)
    : ResultPage(workbench), questions_(makeQuestionCard("questions")),
      headline_(makeParagraph({}, TextStyle::Headline)), subline_(makeParagraph()),
      figures_(new BlockPage(workbench, report::adviceFigures)),
      risks_(new LineCard("risks", tr("What could go wrong"))), findingsLink_(makeLink({}, "findingsLink")),
      ranking_(new Ranking(workbench)), levers_(new LineCard("levers", {})),
      charts_(new BlockPage(workbench, report::adviceCharts)), work_(new LineCard("work", tr("The work"))),
      findings_(new FindingsCard(workbench)), ruledOut_(new RuledOutCard) {
    headline_->setObjectName("headline");
    subline_->setObjectName("subline");
    risks_->heading()->addWidget(findingsLink_);
    connect(findingsLink_, &QToolButton::clicked, this, [this] { scrollBar()->setValue(findings_->y()); });
    connect(&workbench, &Workbench::statusChanged, this,
            [this, &workbench] { levers_->enableLinks(workbench.isCurrent()); });
    ranking_->installEventFilter(this);

    column()->setSpacing(gridStep + 2);
    for (QWidget* part :
         QWidgetList{questions_, makeColumn({headline_, subline_}, gridStep / 2), figures_, risks_, ranking_,
                     &ranking_->comparison(), levers_, charts_, work_, findings_, ruledOut_}) {
        column()->addWidget(part);
    }
    column()->addStretch(1);
}

QScrollBar* AdvicePage::scrollBar() const {
    QWidget* outer = parentWidget();
    while (qobject_cast<QScrollArea*>(outer) == nullptr) {
        outer = outer->parentWidget();
    }
    return qobject_cast<QScrollArea*>(outer)->verticalScrollBar();
}

/// Selecting a row changes the height of the answer above it. Once that is scrolled away, the row stays put.
bool AdvicePage::eventFilter(QObject* watched, QEvent* event) {
    if (const auto* move = dynamic_cast<QMoveEvent*>(event);
        move != nullptr && isVisible() && scrollBar()->value() > figures_->y()) {
        scrollBar()->setValue(scrollBar()->value() + move->pos().y() - move->oldPos().y());
    }
    return ResultPage::eventFilter(watched, event);
}

void AdvicePage::present(AnyAdvice advice, const CommonOption& selected) {
    const training::Advice& own = *advice.as<training::Advice>();
    presentLayout(own, *own.option(selected.id));
}

void AdvicePage::presentLayout(const training::Advice& advice, const training::Option& selected) {
    const report::Verdict verdict = report::verdictOn(advice, selected);
    presentQuestions(*questions_, advice.questions, workbench());
    headline_->setText(toQt(verdict.headline));
    headline_->setTone(advice.recommended ? report::Tone::Plain : report::Tone::Warning);
    subline_->setTextOrHide(withInputLabels(verdict.subline));
    subline_->setTone(advice.recommended && advice.recommended != selected.id ? report::Tone::Warning
                                                                              : report::Tone::Plain);
    figures_->present(advice, selected);
    presentRisks(advice, selected);
    ranking_->present(advice, selected);
    presentLevers(*levers_, advice.levers, workbench());
    charts_->present(advice, selected);
    presentWork(advice.job, selected);
    findings_->present(selected.findings);
    ruledOut_->present(advice.ruledOut);
}

void AdvicePage::presentRisks(const training::Advice& advice, const training::Option& selected) {
    const std::vector<report::Risk> risks = report::answerRisks(
        advice, selected,
        pricing::doubtfulPrices(decidingPrices(advice, selected), pricing::Authorship::now().day()));
    std::vector<LineCard::Line> lines;
    lines.reserve(risks.size());
    for (const report::Risk& risk : risks) {
        lines.push_back({.id = QString::number(lines.size()),
                         .label = translated(risk.label),
                         .tone = risk.tone,
                         .text = withInputLabels(risk.text),
                         .toolTip = withInputLabels(risk.remedy),
                         .figure = toQt(risk.stake)});
    }
    risks_->present(lines);
    findingsLink_->setText(selected.findings.size() == 1
                               ? tr("The finding and its remedy ↓")
                               : tr("%1 findings, with remedies ↓").arg(selected.findings.size()));
    findingsLink_->setHidden(selected.findings.empty());
}

void AdvicePage::presentWork(const Job& job, const training::Option& selected) {
    std::vector<LineCard::Line> lines;
    lines.reserve(selected.work.steps.size() + 1);
    for (const WorkItem& step : selected.work.steps) {
        const std::string often = step.per == Per::Once ? "" : " (" + report::hoursEachTime(step) + ')';
        lines.push_back({.id = toQt(step.key),
                         .text = toQt(step.text + often),
                         .figure = toQt(report::hoursText(step.totalHours)),
                         .link = tr("Change…"),
                         .follow = goingToInput(workbench(), step.key)});
    }
    if (!lines.empty()) {
        lines.push_back({.id = "rate",
                         .text = toQt(report::workFootnote(job.usage, selected)),
                         .link = tr("Change…"),
                         .follow = goingToInput(workbench(), "usage.engineer_usd_per_hour")});
    }
    work_->present(lines);
}

} // namespace stoker::ui
