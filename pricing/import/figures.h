#pragma once

#include "pricing/import/price_file.h"

namespace stoker {

/// Throws Refusal for an amount or a band that no price can have.
void checkFigures(const IncomingPrice& row);

} // namespace stoker
