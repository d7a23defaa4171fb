#include "app/cli/advised_argument.h"

#include "app/cli/knowledge_in_use.h"
#include "app/cli/scenario_argument.h"

namespace stoker {

Result<Advised> adviseOnArgument(const std::string& argument, Search search) {
    const auto scenario = readScenarioArgument(argument);
    if (!scenario) {
        return failure(scenario);
    }
    auto knowledge = knowledgeInUse();
    if (!knowledge) {
        return failure(knowledge);
    }
    auto advice = advise(*scenario, knowledge->catalog, knowledge->prices, search);
    if (!advice) {
        return tl::unexpected(inScenarioArgument(argument, advice.error()));
    }
    return Advised{std::move(*knowledge), std::move(*advice), *scenario};
}

} // namespace stoker
