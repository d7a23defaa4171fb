#include "app/cli/advised_argument.h"

#include "app/cli/knowledge_in_use.h"
#include "app/cli/scenario_argument.h"
#include "core/analysis/sign_off/rework.h"

namespace stoker {
namespace {

template <typename Adviser>
Result<Advised> adviseWith(const std::string& argument, Adviser adviser) {
    const auto scenario = readScenarioArgument(argument);
    if (!scenario) {
        return failure(scenario);
    }
    auto knowledge = knowledgeInUse();
    if (!knowledge) {
        return failure(knowledge);
    }
    auto advice = adviser(*scenario, knowledge->catalog, knowledge->prices);
    if (!advice) {
        return tl::unexpected(inScenarioArgument(argument, advice.error()));
    }
    return Advised{std::move(*knowledge), std::move(*advice), *scenario};
}

} // namespace

Result<Advised> adviseOnArgument(const std::string& argument, Search search) {
    return adviseWith(argument, [search](const auto&... given) { return advise(given..., search); });
}

Result<Advised> adviseForRepricing(const std::string& argument) {
    return adviseWith(argument, adviseWithoutUnfit);
}

} // namespace stoker
