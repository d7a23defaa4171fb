#include "ui/what_if/what_if_page.h"

#include "ui/what_if/break_even_study.h"
#include "ui/what_if/elsewhere_study.h"
#include "ui/what_if/influence_study.h"
#include "ui/what_if/map_study.h"
#include "ui/what_if/sweep_study.h"

#include <QBoxLayout>
#include <QTabBar>

namespace stoker {

WhatIfPage::WhatIfPage(Workbench& workbench) : ResultPage(workbench), choice_(new QTabBar) {
    choice_->setObjectName("studies");
    choice_->setAccessibleName(tr("What if"));
    choice_->setDrawBase(false);
    choice_->setExpanding(false);
    choice_->setUsesScrollButtons(false);
    column()->addWidget(choice_);
    addStudy(tr("Sweep"), new SweepStudy(workbench));
    addStudy(tr("Break-evens"), new BreakEvenStudy(workbench));
    addStudy(tr("Map of winners"), new MapStudy(workbench));
    addStudy(tr("Assumptions"), new InfluenceStudy(workbench));
    addStudy(tr("Other GPUs"), new ElsewhereStudy(workbench, ElsewhereStudy::Subject::Gpus));
    addStudy(tr("Other regions"), new ElsewhereStudy(workbench, ElsewhereStudy::Subject::Regions));
    column()->addStretch();
    showStudy(0);
    connect(choice_, &QTabBar::currentChanged, this, &WhatIfPage::showStudy);
}

void WhatIfPage::addStudy(const QString& title, Study* study) {
    choice_->setTabData(choice_->addTab(title), study->objectName());
    // Only the map gains from a tall window.
    column()->addWidget(study, qobject_cast<MapStudy*>(study) != nullptr ? 1 : 0);
    studies_.push_back(study);
}

void WhatIfPage::showStudy(int index) {
    for (Study* study : studies_) {
        study->hide();
    }
    studies_.at(index)->show();
}

void WhatIfPage::present(const Advice& /*advice*/, const Option& /*selected*/) {
    studies_.at(choice_->currentIndex())->draw();
}

bool WhatIfPage::isBusy() const {
    return studies_.at(choice_->currentIndex())->isBusy();
}

} // namespace stoker
