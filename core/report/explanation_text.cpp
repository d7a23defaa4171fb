#include "core/report/explanation_text.h"

#include "core/base/text_table.h"

#include <fmt/format.h>

#include <map>

namespace stoker {
namespace {

std::string termLines(const std::vector<Term>& terms) {
    std::string text;
    for (const Term& term : terms) {
        text += wrapped(fmt::format("{}: {}{}", term.name, term.value,
                                    term.origin.empty() ? "" : " [" + term.origin + "]"),
                        "  - ");
    }
    return text;
}

std::string factLines(const CitedFact& fact) {
    return wrapped(fmt::format("{}{}", fact.key, fact.value.empty() ? "" : " = " + fact.value), "  ") +
           wrapped(fmt::format("{}. [{}, {}, {}]", fact.about, fact.provenance.source, fact.provenance.date,
                               nameOf(fact.provenance.confidence)),
                   "      ");
}

} // namespace

std::string explanationText(const Explanation& explanation) {
    std::string text = wrapped(fmt::format("{} ({})", explanation.optionName, explanation.optionId)) +
                       wrapped(explanation.standing) + "\nInputs\n" + termLines(explanation.inputs);
    std::map<std::string_view, const CitedFact*> moving;
    for (const ExplainedFigure& figure : explanation.figures) {
        text += "\n" + wrapped(fmt::format("{} ({}): {}", figure.label, figure.id, figure.value)) +
                wrapped(figure.formula, "  ") + termLines(figure.terms);
        std::vector<std::string_view> keys;
        for (const CitedFact& fact : figure.facts) {
            keys.push_back(fact.key);
            moving[fact.key] = &fact;
        }
        if (!keys.empty()) {
            text += wrapped(fmt::format("{}", fmt::join(keys, ", ")), "  Facts, strongest first: ");
        }
    }
    text += "\nFacts that move these figures\n";
    for (const auto& [key, fact] : moving) {
        text += factLines(*fact);
    }
    text += "\nTables read, and limits not reached\n";
    for (const CitedFact& fact : explanation.otherFacts) {
        text += factLines(fact);
    }
    return text;
}

} // namespace stoker
