#include "core/scenario/schema.h"

#include "app/cli/output.h"
#include "app/cli/subcommands.h"
#include "core/storage/registry.h"

namespace stoker {

void addSchemaCommand(Command program) {
    program.subcommand("schema", "Print the JSON Schema of scenario files").run([] {
        printResult(scenarioSchema(serviceInputs()));
        return ExitStatus::Done;
    });
}

} // namespace stoker
