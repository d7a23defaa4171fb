#include "app/cli/knowledge_in_use.h"

#include "app/cli/output.h"

namespace stoker {

Result<Knowledge> knowledgeInUse() {
    auto knowledge = loadKnowledge();
    if (knowledge) {
        printWarnings(knowledge->warnings);
    }
    return knowledge;
}

} // namespace stoker
