#include "core/scenario/file/schema.h"

#include "app/cli/commands/subcommands.h"
#include "app/cli/output.h"
#include "core/base/resources.h"
#include "core/storage/registry.h"

#include <memory>

namespace stoker::cli {

void addSchemaCommand(Command program) {
    const auto subject = std::make_shared<std::string>();
    program
        .subcommand("schema",
                    "Print the JSON Schema of scenario files, or of the results of advise, audit or compare")
        .choice("OF", *subject, {"scenario", "results", "audit", "compare"}, "What the schema describes")
        .run([subject] {
            printResult(*subject == "scenario"
                            ? scenarioSchema(serviceInputs())
                            : std::string(embeddedResource("schemas/" + *subject + ".json").value()));
            return ExitStatus::Done;
        });
}

} // namespace stoker::cli
