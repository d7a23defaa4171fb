#include "ui/report/option_box.h"

#include "core/report/training/phrases.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"

namespace stoker::ui {

OptionBox::OptionBox(const Workbench& workbench, const QString& objectName) : workbench_(&workbench) {
    setObjectName(objectName);
    connect(&workbench, &Workbench::resultChanged, this, &OptionBox::fill);
    fill();
}

const CommonOption* OptionBox::currentOption() const {
    return workbench_->isCurrent()
               ? AnyAdvice(*workbench_->anyAdvice()).option(currentData().toString().toStdString())
               : nullptr;
}

void OptionBox::fill() {
    clear();
    const CommonOption* selected = workbench_->selected();
    if (selected == nullptr) {
        return;
    }
    const auto advice = workbench_->anyAdvice();
    for (const CommonOption* option : AnyAdvice(*advice).options()) {
        addItem(
            toQt(option->isToday ? option->name : report::rankLabel(*advice, *option) + ": " + option->name),
            toQt(option->id));
    }
    setCurrentIndex(findData(toQt(selected->id)));
}

QString whyNotCurrent(const Workbench& workbench) {
    if (workbench.isCurrent()) {
        return {};
    }
    const auto problem = workbench.problem();
    return problem && !workbench.isComputing()
               ? OptionBox::tr("The inputs have no answer. %1").arg(toQt(problem->text()))
               : OptionBox::tr("Waiting for the result…");
}

} // namespace stoker::ui
