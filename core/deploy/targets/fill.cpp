#include "core/deploy/targets/targets.h"
#include "core/deploy/text/quoting.h"

namespace stoker {

void writeFill(const Plan& plan, Bundle& bundle) {
    std::string unfilled;
    for (const DeployFile& file : bundle.deployment().files) {
        unfilled += file.isScript() || file.path.ends_with(".py") ? "" : file.text;
    }
    Blanks blanks;
    for (const SiteInput* input : inputsIn(unfilled)) {
        blanks.add("placeholders").set("variable", variableName(input->key)).set("finder", shellQuoted(plan.finder(input->key)));
    }
    if (blanks.holds("placeholders")) {
        bundle.add(Stage::Overview, "fill.sh",
                   "Prints a file with its placeholders replaced from the environment and outputs.env, or says how to find "
                   "a value that is missing.", blanks);
    }
}

} // namespace stoker
