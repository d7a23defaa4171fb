#include "ui/results/plan_page.h"

#include "ui/results/levers.h"
#include "ui/results/line_card.h"
#include "ui/state/workbench.h"

namespace stoker::ui {

PlanPage::PlanPage(Workbench& workbench, BlockPage* answer, BlockPage* details)
    : ResultPage(workbench), questions_(makeQuestionCard("plan.questions")), answer_(answer),
      levers_(new LineCard("plan.levers", tr("What would save more"))), details_(details) {
    column()->addWidget(questions_);
    column()->addWidget(answer_);
    column()->addWidget(levers_);
    column()->addWidget(details_, 1);
    connect(&workbench, &Workbench::statusChanged, this,
            [this, &workbench] { levers_->enableLinks(workbench.isCurrent()); });
}

void PlanPage::present(AnyAdvice advice, const CommonOption& selected) {
    presentQuestions(*questions_, advice->questions, workbench());
    answer_->present(advice, selected);
    presentLevers(*levers_, advice->levers, workbench());
    details_->present(advice, selected);
}

} // namespace stoker::ui
