#include "app/cli/subcommands.h"

namespace stoker {

void addReportCommand(Command /*program*/) {}

} // namespace stoker
