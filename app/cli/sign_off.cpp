#include "app/cli/subcommands.h"

namespace stoker {

void addSignOffCommand(Command /*program*/) {}

} // namespace stoker
