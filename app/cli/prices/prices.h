#pragma once

#include "app/cli/command.h"

// The subcommands of `stoker-cli prices`.
namespace stoker {

void addPricesShow(Command prices);

} // namespace stoker
