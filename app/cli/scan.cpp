#include "app/cli/subcommands.h"

namespace stoker {

void addScanCommand(Command /*program*/) {}

} // namespace stoker
