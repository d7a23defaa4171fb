#include "ui/results/levers.h"

#include "core/scenario/inputs/platform_inputs.h"
#include "ui/results/line_card.h"
#include "ui/state/workbench.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/training/inputs/input_hints.h"

#include <QBoxLayout>

namespace stoker::ui {

void presentLevers(LineCard& card, std::span<const Lever> levers, Workbench& workbench) {
    constexpr std::size_t most = 3;
    Document& document = workbench.document();
    std::vector<LineCard::Line> lines;
    for (const Lever& lever : levers.first(std::min(most, levers.size()))) {
        // The advice may be a step behind the document.
        const auto input = inputAt(document.scenario(), lever.key);
        const auto apply = [&document, lever] {
            document.edit(withInputAt(document.scenario(), lever.key, lever.value), toQt(lever.label));
        };
        lines.push_back({.id = toQt(lever.key),
                         .label = QObject::tr("Saving"),
                         .tone = report::Tone::Good,
                         .text = toQt(lever.text),
                         .toolTip = input ? QObject::tr("Sets “%1” to %2. Undo takes it back.")
                                                .arg(inputLabel(**input), readableValue(**input, lever.value))
                                          : QString(),
                         .link = toQt(lever.label),
                         .follow = apply});
    }
    card.present(lines);
    card.enableLinks(workbench.isCurrent());
}

LineCard* makeQuestionCard(const QString& name) {
    auto* card = new LineCard(name, {});
    card->setProperty("questions", true);
    card->body()->setContentsMargins(cardPadding, gridStep / 2, cardPadding, gridStep / 2);
    return card;
}

void presentQuestions(LineCard& card, std::span<const Question> questions, Workbench& workbench) {
    constexpr std::size_t most = 2;
    std::vector<LineCard::Line> lines;
    for (const Question& question : questions.first(std::min(most, questions.size()))) {
        lines.push_back(
            {.id = toQt(question.key),
             .label = QObject::tr("Question"),
             .tone = report::Tone::Accent,
             .text = toQt(question.text),
             .link = QObject::tr("Answer…"),
             .follow = [&workbench, key = toQt(question.key)] { emit workbench.inputWanted(key); }});
    }
    card.present(lines);
}

} // namespace stoker::ui
