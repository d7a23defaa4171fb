#include "core/base/quoting.h"
#include "core/deploy/targets/targets.h"

namespace stoker {

void writeFill(const DeployPlan& plan, Bundle& bundle) {
    std::string unfilled;
    for (const DeployFile& file : bundle.deployment().files) {
        unfilled += file.hasPlaceholders() ? withoutComments(file.text) : "";
    }
    Blanks blanks;
    for (const DeployInput* input : inputsIn(unfilled)) {
        blanks.add("placeholders")
            .set("variable", variableName(input->key))
            .set("finder", shellQuoted(plan.finder(input->key)));
    }
    if (blanks.holds("placeholders")) {
        bundle.add(Stage::Overview, "fill.sh",
                   "Prints a file with its placeholders replaced from the environment and outputs.env, or "
                   "says how to find "
                   "a value that is missing.",
                   blanks);
    }
}

} // namespace stoker
