#include "core/report/platform/pages.h"

#include "core/platform/option/findings.h"
#include "core/report/platform/charts.h"
#include "core/report/platform/tables.h"
#include "core/report/training/answer/answer.h"
#include "core/report/training/answer/work.h"
#include "core/report/training/phrases.h"
#include "core/report/training/tables/tables.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::report {

std::string neighbourSentence(const platform::Option& option) {
    if (!option.noisyNeighbour) {
        return "No job slows another noticeably.";
    }
    const Finding finding = platform::findingAbout(*option.noisyNeighbour);
    return finding.text + ' ' + finding.remedy;
}

std::string rangeSentence(const platform::Option& option) {
    const std::string low = formatMoney(option.storageRange.low);
    const std::string high = formatMoney(option.storageRange.high);
    return low == high ? "" : fmt::format("With slower or faster growth, storage costs {} to {}.", low, high);
}

ReportBlocks capacityCharts(const platform::Option& option) {
    ReportBlocks blocks;
    for (const platform::SystemPlan& system : option.systems) {
        ReportChart chart = capacityChart(option, system);
        chart.besidePrevious = blocks.size() % 2 == 1;
        blocks.emplace_back(std::move(chart));
    }
    return blocks;
}

ReportBlocks planAnswer(const platform::Advice& advice, const platform::Option& option,
                        std::size_t /*view*/) {
    auto [headline, subline] = verdictOn(advice, option);
    ReportBlocks blocks = headedPage(std::move(headline), std::move(subline), "plan.headline");
    blocks.emplace_back(planTiles(advice, option));
    std::ranges::move(whatLivesWhere(option), std::back_inserter(blocks));
    return blocks;
}

ReportBlocks planDetails(const platform::Advice& advice, const platform::Option& option,
                         std::size_t /*view*/) {
    ReportTable options = planTable(advice, option, true);
    options.pickable = true;
    for (ReportRow& row : options.rows) {
        row.cells[1].detail = row.note;
    }
    return {std::move(options), riskTable(option),
            withoutLastColumn(workTable(advice.workload->usage, option)), ruledOutTable(advice)};
}

ReportBlocks jobsPage(const platform::Advice& advice, const platform::Option& option, std::size_t /*view*/) {
    if (std::ranges::none_of(option.jobs, &platform::JobFigures::runs)) {
        return headedPage("No job runs in these months.", "Add one in the table of jobs.", "jobs.headline");
    }
    ReportBlocks blocks = headedPage(fmt::format("The GPUs are {} busy, and lose {} GPU-hours to storage.",
                                                 formatPercent(option.gpuUtilization),
                                                 formatCount(std::round(option.gpuHoursLost))),
                                     neighbourSentence(option), "jobs.headline");
    blocks.insert(blocks.end(), {jobTable(advice, option), saveTable(option)});
    return blocks;
}

ReportBlocks monthlyCostPage(const platform::Advice& advice, const platform::Option& option,
                             std::size_t view) {
    const auto inMonth = [](const platform::MonthFigures& month) {
        return fmt::format("{} in month {}", formatMoney(platform::storageBillOf(month.cost)), month.month);
    };
    const std::string course =
        option.months.size() > 1
            ? fmt::format(": {}, and {}", inMonth(option.months.front()), inMonth(option.months.back()))
            : "";
    ReportBlocks blocks =
        headedPage(option.cost.totals ? fmt::format("Storage costs {}{}.",
                                                    formatMoney(platform::storageBillOf(option.cost)), course)
                                      : "The total is unknown, since a price is missing.",
                   rangeSentence(option), "cost.headline");
    ReportTable lines = costLineTable(option.cost, LineDetail::ItemAndSource, option.id);
    lines.title = "Every line of the bill, over all months";
    blocks.insert(blocks.end(), {monthlyCostChart(option, static_cast<MonthlyView>(view)), teamTable(option),
                                 monthTable(advice, option), std::move(lines)});
    return blocks;
}

ReportBlocks capacityPage(const platform::Advice& /*advice*/, const platform::Option& option,
                          std::size_t /*view*/) {
    const auto next =
        std::ranges::find_if(option.actions, [](const platform::Action& each) { return each.month > 1; });
    const auto later = static_cast<double>(option.actions.end() - next);
    ReportBlocks blocks = headedPage(
        later > 0 ? fmt::format("After month 1, {} to take.",
                                later == 1 ? "there is 1 step" : "there are " + pluralised(later, "step"))
                  : "After month 1, nothing has to be done.",
        later > 0 ? fmt::format("The first is in month {}. {}", next->month, next->text) : "",
        "capacity.headline");
    std::ranges::move(capacityCharts(option), std::back_inserter(blocks));
    blocks.insert(blocks.end(), {systemTable(option), calendarChart(option), calendarTable(option)});
    return blocks;
}

} // namespace stoker::report
