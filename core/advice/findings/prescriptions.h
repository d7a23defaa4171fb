#pragma once

#include "core/advice/findings/inquiry.h"

namespace stoker {

/// The edits that might cure a finding, the least drastic first. They include the one that the finding holds.
std::vector<Cure> prescriptionsFor(const Inquiry& inquiry, const Finding& finding);

/// The job that a scenario resolves into after any of those edits.
Job jobAfter(const Cure& cure, const Context& context);

} // namespace stoker
