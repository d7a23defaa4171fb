#include "app/cli/option_argument.h"

#include "core/base/suggest.h"
#include "core/base/text.h"

namespace stoker {

Result<const Option*> optionArgument(const Advice& advice, const std::string& id) {
    if (id.empty()) {
        return advice.recommended ? advice.option(*advice.recommended) : nullptr;
    }
    if (const Option* option = advice.option(id)) {
        return option;
    }
    std::vector<std::string> ids;
    ids.reserve(advice.options.size());
    for (const Option& option : advice.options) {
        ids.push_back(option.id);
    }
    return badInput("--option", "There is no option " + inQuotes(id) + '.',
                    didYouMean(id, ids, "stoker-cli advise lists them."));
}

} // namespace stoker
