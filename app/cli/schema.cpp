#include "core/scenario/schema.h"

#include "app/cli/output.h"
#include "app/cli/subcommands.h"
#include "core/report/advice_report.h"
#include "core/storage/registry.h"

#include <memory>

namespace stoker {

void addSchemaCommand(Command program) {
    const auto subject = std::make_shared<std::string>();
    program.subcommand("schema", "Print the JSON Schema of scenario files, or of the results of advise")
        .choice("OF", *subject, {"scenario", "results"}, "What the schema describes")
        .run([subject] {
            printResult(*subject == "results" ? adviceSchema() : scenarioSchema(serviceInputs()));
            return ExitStatus::Done;
        });
}

} // namespace stoker
