#include "app/cli/subcommands.h"

namespace stoker {

void addDiffCommand(Command /*program*/) {}

} // namespace stoker
