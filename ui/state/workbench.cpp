#include "ui/state/workbench.h"

#include "core/advice/advise.h"
#include "ui/state/latest_task.h"

namespace stoker {
namespace {

Result<std::shared_ptr<const Advice>> adviseWithoutThrowing(const Scenario& scenario,
                                                            const Knowledge& knowledge) {
    try {
        return advise(scenario, knowledge.catalog, knowledge.prices).map([](Advice advice) {
            return std::make_shared<const Advice>(std::move(advice));
        });
    } catch (const std::exception& fault) {
        return tl::unexpected(engineFault(fault));
    }
}

} // namespace

Workbench::Workbench(Knowledge knowledge, QObject* parent)
    : QObject(parent), knowledge_(std::make_shared<const Knowledge>(std::move(knowledge))) {
    connect(&document_, &Document::changed, this, &Workbench::ask);
    connect(&document_, &Document::replaced, this, [this] {
        pickedId_.clear();
        adviceIsOfThisDocument_ = false;
    });
}

void Workbench::setKnowledge(Knowledge knowledge) {
    knowledge_ = std::make_shared<const Knowledge>(std::move(knowledge));
    emit knowledgeChanged();
    ask();
}

void Workbench::setTypo(std::optional<Error> typo) {
    if (typo || typo_) {
        typo_ = std::move(typo);
        emit statusChanged();
    }
}

void Workbench::ask() {
    ++asked_;
    if (!working_) {
        compute();
    }
    emit statusChanged();
}

void Workbench::compute() {
    working_ = true;
    errand_.start([this, number = asked_, scenario = document_.scenario(),
                   knowledge = knowledge_](const Errand::Line& line) {
        line.deliver([this, number, answer = adviseWithoutThrowing(scenario, *knowledge)] {
            receive(number, answer);
        });
    });
}

void Workbench::receive(std::uint64_t number, Result<std::shared_ptr<const Advice>> answer) {
    working_ = false;
    if (number != asked_) {
        compute();
        if (dragging_ && answer && adviceIsOfThisDocument_) {
            advice_ = *answer;
            emit resultChanged();
        }
        return;
    }
    answered_ = number;
    refusal_ = answer ? std::nullopt : std::optional(answer.error());
    if (answer || !adviceIsOfThisDocument_) {
        advice_ = answer.value_or(nullptr);
        adviceIsOfThisDocument_ = true;
        emit resultChanged();
    }
    emit statusChanged();
}

const Option* Workbench::selectedOption() const {
    if (!advice_ || advice_->options.empty()) {
        return nullptr;
    }
    const Option* picked = advice_->option(pickedId_);
    return picked != nullptr ? picked : &advice_->options.front();
}

void Workbench::selectOption(const QString& id) {
    const Option* option = advice_ ? advice_->option(id.toStdString()) : nullptr;
    if (option != nullptr && option != selectedOption()) {
        // Whoever picks the winner wants to go on seeing the winner, whichever that becomes.
        pickedId_ = option == &advice_->options.front() ? std::string() : option->id;
        emit resultChanged();
    }
}

void Workbench::selectWhenReady(const QString& id) {
    if (isComputing()) {
        pickedId_ = id.toStdString();
    } else {
        selectOption(id);
    }
}

} // namespace stoker
