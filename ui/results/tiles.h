#pragma once

#include "core/advice/advice.h"
#include "ui/widgets/card.h"

// An option's leading figures, as tiles. Several appear on more than one page.
namespace stoker {

TileContent totalTile(const Advice& advice, const Option& option);
TileContent runCostTile(const Option& option);
TileContent standingCostTile(const Option& option);
TileContent onceCostTile(const Option& option);
TileContent waitingCostTile(const Option& option);

TileContent timeTile(const Option& option);
TileContent busyTile(const Option& option);
TileContent latencyTile(const Option& option);
TileContent supplyTile(const Advice& advice, const Option& option);
TileContent epochTile(const Option& option);

} // namespace stoker
