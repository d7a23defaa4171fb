#include "ui/report/repricing.h"

#include "ui/state/workbench.h"

namespace stoker {

Repricing::Repricing(Workbench& workbench) : workbench_(&workbench) {
    connect(&workbench, &Workbench::statusChanged, this, &Repricing::follow);
    follow();
}

void Repricing::follow() {
    const Scenario& scenario = workbench_->document().scenario();
    if (scenario.signOff != signOffText_) {
        signOffText_ = scenario.signOff;
        signOff_ = signOffText_.empty() ? std::nullopt : std::optional(signOffOf(scenario));
    }
    comparison_.reset();
    ++round_;
    if (signOff_ && *signOff_ && workbench_->isCurrent()) {
        task_.start(
            [scenario, advice = workbench_->advice(), knowledge = workbench_->sharedKnowledge()] {
                return reprice({scenario, *advice, knowledge->catalog, knowledge->prices});
            },
            [this, round = round_](const Result<Comparison>& repriced) {
                if (round == round_) {
                    comparison_.emplace(repriced);
                    emit changed();
                }
            });
    }
    emit changed();
}

} // namespace stoker
