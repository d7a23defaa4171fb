#pragma once

#include "core/analysis/sign_off/snapshot.h"

namespace stoker {

struct Approval {
    std::string by;   ///< May be empty, as may the note.
    std::string date; ///< YYYY-MM-DD
    std::string note;
};

/// A design as it was approved. Showing it takes neither prices nor the model.
struct SignOff {
    Approval approval;
    Snapshot design;
};

/// The scenario with this option frozen in it, in place of any earlier sign-off. An option with an unknown
/// price is refused.
Result<Scenario> signedOff(const Basis& basis, const Option& option, const Approval& approval);

/// Fails if the scenario has none, or one that is damaged or does not add up.
Result<SignOff> signOffOf(const Scenario& scenario);

/// Whether anything that bears on the figures has been edited since. The name and description do not.
bool isEditedSince(const SignOff& signOff, const Scenario& scenario);

} // namespace stoker
