#include "core/evaluation/common_advice.h"

#include <algorithm>

namespace stoker::inline evaluation {

bool CommonAdvice::addChoice(const CommonOption* option, std::string label) {
    if (option == nullptr || choices.size() == mostChoices ||
        std::ranges::count(choices, option->id, &Pick::optionId) > 0) {
        return false;
    }
    choices.push_back({option->id, std::move(label)});
    return true;
}

std::string CommonAdvice::nextBestLabel() const {
    const std::string first = "Next best";
    return std::ranges::count(choices, first, &Pick::label) == 0 ? first : "After that";
}

} // namespace stoker::inline evaluation
