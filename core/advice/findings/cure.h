#pragma once

#include "core/advice/advice.h"

namespace stoker {

/// The scenario after the cure of one of `option`'s findings. A key that starts with "layout." is one of
/// `layoutInputs()`, and one with "storage." is the service's; both change the option, which is the user's
/// own.
Scenario withCure(Scenario scenario, const Cure& cure, const Job& job, const Option& option);

/// The same for the layout alone.
Layout withCure(const Layout& layout, const Cure& cure);
bool changesLayout(const Cure& cure);

} // namespace stoker
