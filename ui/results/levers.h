#pragma once

#include "core/evaluation/common_advice.h"

#include <QString>

#include <span>

namespace stoker::ui {

class LineCard;
class Workbench;

/// The greatest few, each with a link that makes its change as one step of undo.
void presentLevers(LineCard& card, std::span<const Lever> levers, Workbench& workbench);

LineCard* makeQuestionCard(const QString& name);
/// What Stoker assumed and the advice turns on, each with a link to its input.
void presentQuestions(LineCard& card, std::span<const Question> questions, Workbench& workbench);

} // namespace stoker::ui
