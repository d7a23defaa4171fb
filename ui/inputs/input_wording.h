#pragma once

#include "core/scenario/job.h"
#include "pricing/knowledge.h"

#include <QString>

// What the form offers for an input, and what it shows while the input is left out.
namespace stoker {

struct FieldChoice {
    QString text; ///< As `parseInput` reads it.
    QString label;
};

/// Empty for an input that is typed.
std::vector<FieldChoice> fieldChoices(const Input& input, const Knowledge& knowledge);

/// A value for reading, rounded, with choices under their labels.
QString readableValue(const Input& input, const Value& value);

/// A sentence of the engine's, with inputs under the form's labels rather than their keys.
QString withInputLabels(std::string_view sentence);
/// The message and its remedy.
QString problemText(const Error& problem);

/// What stands in an empty field.
struct StandIn {
    QString text;
    QString tag; ///< "assumed", "derived", or empty where nothing is in force.
    QString why;
};

/// `job` is the latest that could be resolved, if any.
StandIn standInFor(const Input& input, const Job* job);

} // namespace stoker
