#include "app/cli/knowledge_in_use.h"
#include "app/cli/output.h"
#include "app/cli/subcommands.h"
#include "core/report/catalog_report.h"

namespace stoker {
namespace {

void addCatalogList(Command catalog, const std::string& name, const std::string& help,
                    std::string (*write)(const Catalog&)) {
    catalog.subcommand(name, help).run([write] {
        return knowledgeInUse().map([&](const Knowledge& knowledge) {
            printResult(write(knowledge.catalog));
            return ExitStatus::Done;
        });
    });
}

} // namespace

void addCatalogCommand(Command program) {
    const Command catalog = program.subcommand("catalog", "List what a scenario can name");
    addCatalogList(catalog, "instances", "Instance types", instancesText);
    addCatalogList(catalog, "profiles", "Workload profiles", profilesText);
    addCatalogList(catalog, "datasets", "Well-known datasets", datasetsText);
}

} // namespace stoker
