#pragma once

#include "core/scenario/job.h"
#include "pricing/reference_data.h"

#include <QString>

// What the form offers for an input, and what it shows while the input is left out.
namespace stoker::ui {

struct FieldChoice {
    QString text; ///< As `parseInput` reads it.
    QString label;
};

QString translatedInputText(std::string_view text);
/// An input's label and help in the user's language. The help ends with how to write a value.
QString inputLabel(const Input& input);
QString inputHelp(const Input& input);

FieldChoice choiceFor(const Input& input, const Value& value);
std::vector<FieldChoice> choicesFor(const Input& input, const std::vector<Value>& values);
/// Those that the input declares. Empty for one that is typed.
std::vector<FieldChoice> declaredChoices(const Input& input);
/// The same for an input of the scenario, some of whose choices come from the catalogue and the prices.
std::vector<FieldChoice> fieldChoices(const Input& input, const pricing::ReferenceData& referenceData);

/// An entered value as its field shows it: exact, and with its unit. Many bins are only summed up.
QString fieldText(const Input& input, const Value& value);
/// A value for reading, rounded, with choices under their labels.
QString readableValue(const Input& input, const Value& value);

/// A sentence of the engine's, with inputs under the form's labels rather than their keys.
QString withInputLabels(std::string_view sentence);
/// The message and its remedy.
QString problemText(const Error& problem);

/// What stands in an empty field.
struct Placeholder {
    QString text;
    QString tag; ///< "assumed", "derived", or the unit where nothing is in force.
    QString why;
    std::optional<Value> value; ///< What is in force.
};

/// The input's fixed default, or that it is not set.
Placeholder blankPlaceholder(const Input& input);
/// `job` is the latest that could be resolved, if any.
Placeholder placeholderFor(const Input& input, const Job* job);

/// For a platform. `place` is that of the entry whose input it is, such as "jobs[0].".
Placeholder placeholderAmong(const Input& input, std::span<const Assumption> assumptions,
                             std::string_view place = {});

/// Beside a per cent sign, a bare number above 1 can only be a percentage.
std::string withShownUnit(const Input& input, const QString& typed);

} // namespace stoker::ui
