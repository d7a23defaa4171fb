#include "core/advice/findings/findings.h"

#include "core/advice/findings/inquiry.h"

namespace stoker {

std::vector<Finding> findingsOf(const Evaluation& evaluation, const Option& option) {
    Inquiry inquiry(evaluation, option);
    findRisks(inquiry);
    findWaits(inquiry);
    findCharges(inquiry);
    const Store& store = inquiry.site().store;
    Io io = inquiry.design().plan->io;
    io.bulk = inquiry.layout().cache == Cache::NvmeCopy;
    for (Finding& finding : store.service->findings(store, io)) {
        inquiry.report(std::move(finding));
    }
    std::vector<Finding> findings = inquiry.take();
    std::ranges::stable_sort(findings, std::greater{},
                             [](const Finding& each) { return std::pair(each.severity, each.moneyAtStake); });
    return findings;
}

} // namespace stoker
