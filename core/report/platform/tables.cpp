#include "core/report/platform/tables.h"

#include "core/platform/option/words.h"
#include "core/report/training/answer/answer.h"
#include "core/report/training/answer/choices.h"
#include "core/report/training/answer/work.h"
#include "core/report/training/phrases.h"
#include "core/report/training/tables/tables.h"
#include "core/report/training/tiles.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::report {
namespace {

std::string gpuHoursFigure(double hours) {
    return formatCount(std::round(hours));
}

std::optional<Money> storageBillIfKnown(const Cost& cost) {
    return cost.totals ? std::optional(platform::storageBillOf(cost)) : std::nullopt;
}

ReportTile storageTile(const platform::Advice& advice, const platform::Option& option) {
    const Money bill = platform::storageBillOf(option.cost);
    const std::string low = formatMoney(option.storageRange.low);
    const std::string high = formatMoney(option.storageRange.high);
    ReportTile tile = moneyTile({.id = "storageCost",
                                 .caption = "Storage, " + pluralised(advice.workload->months, "month"),
                                 .remark = low == high ? "with requests and transfer" : low + " to " + high},
                                option, bill, "total_usd");
    tile.toolTip =
        "Storage, requests, transfer and staging. The range is for slower and faster growth. " + tile.toolTip;
    return tile;
}

ReportTile planTotalTile(const platform::Advice& advice, const platform::Option& option) {
    ReportTile tile = moneyTile(
        {.id = "totalCost",
         .caption = "Total with GPUs",
         .remark = advice.workload->hasFixedBill() ? "the GPUs' bill is fixed" : "GPUs by the hour"},
        option, option.total().value_or(Money{}), "total_usd");
    if (const platform::Option* today = advice.today();
        today != nullptr && today != &option && today->total() && option.total()) {
        tile.remark = signedMoney(*option.total() - *today->total()) + " against today";
        tile.tone = differenceTone(*option.total() - *today->total());
    }
    return tile;
}

ReportCell busyCell(double share, WhySubject why = {}) {
    constexpr double fed = 0.9;
    return {.text = formatPercent(share),
            .tone = share < fed ? busyTone(share, Limit::Throughput) : Tone::Plain,
            .sortValue = share,
            .why = std::move(why)};
}

ReportRow planRow(const platform::Advice& advice, const platform::Option& option) {
    std::vector<std::string> notes{reasonsAgainst(option), changeSentence(advice, option)};
    std::erase(notes, "");
    return {.cells = {{.text = choiceLabel(advice, option),
                       .tone = advice.recommended == option.id ? Tone::Accent : Tone::Plain,
                       .strong = true,
                       .sortValue = static_cast<double>(placeInRanking(advice, option)),
                       .why = {option.id, "decision_usd"}},
                      {.text = option.name, .swatch = option.service, .why = {option.id}},
                      moneyCell(storageBillIfKnown(option.cost), {option.id, "total_usd"}),
                      {.text = gpuHoursFigure(option.gpuHoursLost), .sortValue = option.gpuHoursLost},
                      {.text = hoursText(option.work.hours), .sortValue = option.work.hours},
                      moneyCell(option.total(), {option.id, "total_usd"})},
            .note = joined(notes, " "),
            .id = option.id};
}

std::optional<Money> costOfSystem(const Cost& cost, std::string_view system) {
    Money sum;
    for (const CostLine& line : cost.lines) {
        if (line.system == system && !line.amount) {
            return std::nullopt;
        }
        sum += line.system == system ? *line.amount : Money{};
    }
    return sum;
}

ReportCell sizeCell(const platform::SystemFigures& system, int month) {
    return {system.isElastic ? formatBytes(system.used) : formatGiB(system.capacity),
            system.isElastic
                ? fmt::format("month {}", month)
                : fmt::format("month {}, {} full", month, formatPercent(system.used / system.capacity))};
}

std::string monthsText(platform::MonthSpan months) {
    if (months.count() == 0) {
        return "later";
    }
    return months.count() == 1 ? std::to_string(months.first)
                               : fmt::format("{} to {}", months.first, months.last);
}

} // namespace

std::string platformSentence(const platform::Workload& workload) {
    Bytes data;
    for (const platform::PlannedDataset& dataset : workload.datasets) {
        data += dataset.files().bytes();
    }
    const Cluster& cluster = workload.cluster;
    std::vector<std::string> parts;
    if (!workload.datasets.empty()) {
        parts = {fmt::format("{} of {} at first",
                             pluralised(static_cast<double>(workload.datasets.size()), "dataset"),
                             formatBytes(data)),
                 pluralised(static_cast<double>(workload.jobs.size()), "job")};
    }
    if (workload.homes) {
        parts.push_back(pluralised(workload.homes->users, "home"));
    }
    return fmt::format("{} × {} on {} × {}{} over {}, with {}.", formatWhole(cluster.gpus),
                       cluster.instance.gpu.empty() ? "GPU" : cluster.instance.gpu,
                       formatWhole(cluster.nodes), cluster.instance.type,
                       cluster.instance.inCloud() ? " in " + workload.region : "",
                       pluralised(workload.months, "month"), joinWords(parts, "and"));
}

ReportTiles planTiles(const platform::Advice& advice, const platform::Option& option) {
    ReportTiles row{{storageTile(advice, option), planTotalTile(advice, option)}};
    const auto worst = std::ranges::min_element(option.jobs, {}, [](const platform::JobFigures& job) {
        return std::pair(!job.runs(), job.utilization());
    });
    if (worst != option.jobs.end() && worst->runs()) {
        const auto worth = advice.workload->worthOfGpuHours(option.gpuHoursLost);
        row.tiles.push_back(
            {.id = "gpuUtilization",
             .caption = "GPUs busy",
             .figure = formatPercent(option.gpuUtilization),
             .remark = "the least: " + formatPercent(worst->utilization()),
             .toolTip =
                 "The share of their runs' time in which the jobs' GPUs compute. The least is that of " +
                 worst->id + '.',
             .why = {option.id, "jobs." + worst->id}});
        row.tiles.push_back({.id = "gpuHoursLost",
                             .caption = "GPU-hours lost",
                             .figure = gpuHoursFigure(option.gpuHoursLost),
                             .remark = worth ? "worth " + formatMoney(*worth) : "the GPUs have no price",
                             .toolTip = "For how long GPUs wait for storage, over all months.",
                             .why = {option.id, "decision_usd"}});
    }
    row.tiles.push_back(workTile(option));
    return row;
}

ReportTable planTable(const platform::Advice& advice, const platform::Option& chosen, bool all) {
    ReportTable table{.columns = {{"Choice"},
                                  {"Layout", Align::Left, 1},
                                  {"Storage", Align::Right},
                                  {"GPU-hours lost", Align::Right, 0, 3},
                                  {"Work", Align::Right, 0, 1},
                                  {"Total", Align::Right, 0, 2}},
                      .id = "plans",
                      .title = all ? "Ranking" : "The choices"};
    for (const platform::Option& option : advice.options) {
        if (all || &option == &chosen || std::ranges::count(advice.choices, option.id, &Pick::optionId) > 0) {
            table.rows.emplace_back(planRow(advice, option)).kind =
                &option == &chosen ? RowRole::Chosen : RowRole::Plain;
        }
    }
    table.footnote = all ? "Options are ranked by their expected bill, their work, their expected loss, and "
                           "what the waiting of people and of reserved GPUs is worth."
                         : "";
    return table;
}

ReportBlocks whatLivesWhere(const platform::Option& option) {
    ReportBlocks blocks{ReportText{"What lives where", ReportText::Role::Subheading}};
    for (const platform::SystemPlan& system : option.systems) {
        if (!system.tiers.empty()) {
            blocks.emplace_back(ReportDiagram{system.tiers});
        }
    }
    return blocks;
}

ReportTable systemTable(const platform::Option& option) {
    ReportTable table{
        .columns = {{"System"},
                    {"Type", Align::Left, 1},
                    {"At first", Align::Right},
                    {"At the end", Align::Right},
                    {"Peak load", Align::Right, 0, 1},
                    {"Cost", Align::Right}},
        .id = "systems",
        .title = "The systems",
        .footnote =
            "The peak load is that of a system's busiest limit, in the worst realistic overlap of its jobs."};
    for (const platform::SystemPlan& system : option.systems) {
        std::vector<const platform::MonthFigures*> months;
        double peak = 0;
        for (const platform::MonthFigures& month : option.months) {
            if (const platform::SystemFigures* figures = month.system(system.id)) {
                months.push_back(&month);
                peak = std::max(peak, figures->peakUtilization);
            }
        }
        const platform::SystemFigures& first = *months.front()->system(system.id);
        const WhySubject why{option.id, "systems." + system.id};
        table.rows.push_back({{{.text = system.id, .swatch = system.service, .why = why},
                               {.text = system.kind,
                                .detail = platform::ratingOf(first),
                                .pill = system.isBackedUp ? "backed up" : ""},
                               sizeCell(first, months.front()->month),
                               sizeCell(*months.back()->system(system.id), months.back()->month),
                               {peak > 0 ? formatPercent(peak) : ""},
                               moneyCell(costOfSystem(option.cost, system.id), why)}});
    }
    return table;
}

ReportTable teamTable(const platform::Option& option) {
    ReportTable table{.columns = {{"Team", Align::Left, 1},
                                  {"Storage", Align::Right},
                                  {"GPUs", Align::Right},
                                  {"Total", Align::Right}},
                      .id = "teams",
                      .title = "By team",
                      .footnote = std::string(platform::splittingRule)};
    const auto addRow = [&](const std::string& title, Money storage, const std::optional<Money>& total,
                            RowRole role) {
        table.rows.push_back({{{title},
                               {total ? formatCents(storage) : "unknown"},
                               {total ? formatCents(*total - storage) : "unknown"},
                               {.text = centsOrUnknown(total), .why = {option.id, "teams"}}},
                              role});
    };
    for (const platform::TeamCost& team : option.teams) {
        addRow(team.team, team.storage, team.total, RowRole::Plain);
    }
    addRow("Total", platform::storageBillOf(option.cost), option.total(), RowRole::Total);
    return table;
}

ReportTable monthTable(const platform::Advice& advice, const platform::Option& option, int span) {
    const platform::Option* today =
        advice.today() != &option && option.total() && advice.today() != nullptr && advice.today()->total()
            ? advice.today()
            : nullptr;
    ReportTable table{.columns = {{span > 1 ? "Months" : "Month", Align::Left, 1},
                                  {"Storage", Align::Right},
                                  {"GPUs", Align::Right},
                                  {"Total", Align::Right},
                                  {"GPU-hours lost", Align::Right, 0, 1}},
                      .id = "months",
                      .title = span > 1 ? "The forecast" : "By month"};
    if (today != nullptr) {
        table.columns.push_back({"Against today", Align::Right});
    }
    const auto addRow = [&](std::string title, platform::MonthSpan months, RowRole role) {
        Money storage;
        Money total;
        Money todays;
        double lost = 0;
        for (auto index = static_cast<std::size_t>(months.first - 1); std::cmp_less(index, months.last);
             ++index) {
            storage += platform::storageBillOf(option.months[index].cost);
            total += option.months[index].cost.totals.value_or(CostTotals{}).total;
            todays += today != nullptr ? today->months[index].cost.totals->total : Money{};
            lost += option.months[index].gpuHoursLost;
        }
        const auto cell = [&](Money amount) {
            return ReportCell{option.total() ? formatCents(amount) : "unknown"};
        };
        ReportRow& row = table.rows.emplace_back(ReportRow{
            {{std::move(title)}, cell(storage), cell(total - storage), cell(total), {gpuHoursFigure(lost)}},
            role});
        if (today != nullptr) {
            row.cells.push_back(differenceCell(total - todays));
        }
    };
    const int last = advice.workload->months;
    for (int first = 1; first <= last; first += span) {
        const platform::MonthSpan months{first, std::min(last, first + span - 1)};
        addRow(monthsText(months), months, RowRole::Plain);
    }
    addRow("Total", {1, last}, RowRole::Total);
    return table;
}

ReportTable jobTable(const platform::Advice& advice, const platform::Option& option) {
    ReportTable table{.columns = {{"Job", Align::Left, 1},
                                  {"Reads from", Align::Left, 0, 2},
                                  {"Run", Align::Right, 0, 3},
                                  {"Alone", Align::Right},
                                  {"Beside others", Align::Right},
                                  {"Worst overlap", Align::Right},
                                  {"GPU-hours lost", Align::Right},
                                  {"Limit", Align::Left, 0, 1}},
                      .id = "jobFigures",
                      .title = "How busy each job's GPUs are",
                      .footnote = "Beside the others is a mean over the months and over all that may run at "
                                  "once. The worst overlap is the heaviest set of runs that fits the cluster "
                                  "and is not rare, in the job's worst month."};
    for (std::size_t index = 0; index < option.jobs.size(); ++index) {
        const platform::JobFigures& job = option.jobs[index];
        const platform::PlannedJob& planned = advice.workload->jobs[index];
        if (!job.runs()) {
            continue;
        }
        const WhySubject why{option.id, "jobs." + job.id};
        const bool isNoisy = option.noisyNeighbour && option.noisyNeighbour->job == job.id;
        table.rows.push_back(
            {{{.text = job.id,
               .detail = fmt::format("{} · {}", planned.team, pluralised(planned.job.cluster.gpus, "GPU")),
               .pill = isNoisy ? "noisy" : "",
               .pillTone = Tone::Warning},
              {.text = job.system, .swatch = option.system(job.system)->service},
              {.text = formatDuration(job.beside), .why = why},
              busyCell(job.utilizationAlone(), why),
              busyCell(job.utilization(), why),
              busyCell(job.worstUtilization, why),
              {gpuHoursFigure(job.gpuHoursLost)},
              limitCell(job.utilizationAlone(), job.bottleneck)}});
    }
    return table;
}

ReportTable saveTable(const platform::Option& option) {
    ReportTable table{.columns = {{"Job", Align::Left, 1},
                                  {"One save", Align::Right},
                                  {"Meets another", Align::Right},
                                  {"Then takes", Align::Right}},
                      .id = "saves",
                      .title = "Saves that collide",
                      .footnote = "The time is that of the write, which an asynchronous save spends in the "
                                  "background. Each job saves by its own clock."};
    for (const platform::JobFigures& job : option.jobs) {
        if (constexpr double noticeably = 1.05; job.collidingSave > job.save * noticeably) {
            table.rows.push_back(
                rowOfTexts({job.id, formatDuration(job.save), formatPercent(job.collisionChance),
                            formatDuration(job.collidingSave)}));
        }
    }
    return table;
}

ReportTable calendarTable(const platform::Option& option) {
    ReportTable table{.columns = {{"Month", Align::Right}, {"Step"}, {"What to do", Align::Left, 1}},
                      .id = "calendar",
                      .title = "Calendar"};
    int month = 0;
    for (const platform::Action& action : option.actions) {
        table.rows.push_back(
            {{{.text = std::exchange(month, action.month) == action.month ? "" : std::to_string(action.month),
               .strong = true},
              {.pill = sentenceCase(nameOf(action.kind)),
               .pillTone = action.kind == platform::Action::Kind::Quota ? Tone::Warning : Tone::Muted},
              {action.text}}});
    }
    return table;
}

ReportTable datasetTable(const platform::Workload& workload) {
    ReportTable table{.columns = {{"Dataset", Align::Left, 1},
                                  {"Team"},
                                  {"Size", Align::Right},
                                  {"Files", Align::Right},
                                  {"Growth", Align::Right},
                                  {"Hot", Align::Right},
                                  {"Months", Align::Right},
                                  {"Home"}}};
    for (const platform::PlannedDataset& each : workload.datasets) {
        table.rows.push_back(
            rowOfTexts({each.id, each.team, formatBytes(each.files().bytes()),
                        formatCount(each.files().files()), formatPercent(each.growth.perMonth[0]),
                        formatPercent(each.hotShare), monthsText(each.months), serviceLabel(each.home)}));
    }
    return table;
}

ReportTable enteredJobTable(const platform::Workload& workload) {
    ReportTable table{.columns = {{"Job", Align::Left, 1},
                                  {"Team"},
                                  {"Dataset"},
                                  {"GPUs", Align::Right},
                                  {"Runs a month", Align::Right},
                                  {"Computes", Align::Right},
                                  {"Reads", Align::Right},
                                  {"Checkpoint", Align::Right}}};
    for (const platform::PlannedJob& each : workload.jobs) {
        const Job& job = each.job;
        table.rows.push_back(rowOfTexts({each.id, each.team, workload.datasets[each.dataset].id,
                                         formatWhole(job.cluster.gpus), formatNumber(each.runsPerMonth()),
                                         formatDuration(job.computeTime()), formatRate(job.byteDemand()),
                                         job.checkpoints ? formatBytes(job.checkpoints->size) : "none"}));
    }
    return table;
}

} // namespace stoker::report
