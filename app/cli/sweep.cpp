#include "app/cli/subcommands.h"

namespace stoker {

void addSweepCommand(Command /*program*/) {}

} // namespace stoker
