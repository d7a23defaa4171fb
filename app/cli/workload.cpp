#include "app/cli/subcommands.h"

namespace stoker {

void addWorkloadCommand(Command /*program*/) {}

} // namespace stoker
