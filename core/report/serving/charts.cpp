#include "core/report/serving/charts.h"

#include "core/io/csv_writer.h"
#include "core/report/serving/tables.h"
#include "core/report/training/charts/charts.h"
#include "core/report/training/phrases.h"

#include <fmt/format.h>

namespace stoker::report {
namespace {

std::vector<const serving::Option*> leadingWays(const serving::Advice& advice,
                                                const serving::Option& selected) {
    std::vector<const serving::Option*> ways;
    std::ranges::transform(leadingOptions(advice, selected), std::back_inserter(ways),
                           [&](const CommonOption* each) { return advice.option(each->id); });
    return ways;
}

ReportChart::Key keyOf(const StartPart& part) {
    if (part.isOfWeights) {
        return {"The weights", Shade::Blue};
    }
    if (part.title.ends_with("engine")) {
        return {part.title, Shade::Amber};
    }
    return {part.title, {Shade::Neutral, part.title.ends_with("node") ? 0.5 : 1}};
}

void markGoal(ReportChart& chart, double at, Duration goal) {
    if (at >= chart.x.low && at <= chart.x.high) {
        chart.lines.push_back({{{at, chart.y.low}, {at, chart.y.high}}, Tone::Bad, 1.5, Dash::Dashed});
        chart.labels.push_back({{at, chart.y.high},
                                "Goal: " + formatDuration(goal),
                                Tone::Bad,
                                {Side::AboveRight, Side::AboveLeft}});
        chart.roomAbove = 22;
    }
}

double logSeconds(Duration time) {
    return std::log10(std::max(time, units::millisecond) / units::second);
}

/// Ticks at round minutes and hours, where powers of ten of seconds would read as "1.67 min".
ChartScale logTimeScale(double low, double high) {
    ChartScale scale = paddedLogScale(low, high, secondsTick);
    const double minute = logSeconds(units::minute);
    if (scale.high > logSeconds(3 * units::minute)) {
        scale.ticks = logScale(scale.low - minute, scale.high - minute, [](double minutes) {
                          return formatNumber(minutes) + " min";
                      }).ticks;
        for (auto& tick : scale.ticks) {
            tick.first += minute;
        }
    }
    return scale;
}

} // namespace

ReportChart startChart(const serving::Advice& advice, const serving::Option& selected) {
    constexpr double thickness = 0.66;
    ReportChart chart{.id = "startChart", .title = "Timeline of a cold start"};
    const std::vector<const serving::Option*> ways = leadingWays(advice, selected);
    const auto& goal = advice.workload->maxColdStart;
    const Duration longest = std::ranges::max(ways, {}, &serving::Option::coldStart)->coldStart();
    const TimeAxis time =
        timeAxisUpTo(goal && *goal < longest * 2 ? std::max(longest, *goal * 1.02) : longest, 6);
    chart.x = time.scale;
    chart.setRows(ways.size(), barRowHeight);
    CsvWriter csv({"option", "step", "start_seconds", "end_seconds"});
    double level = 0;
    for (const serving::Option* way : ways) {
        Duration at;
        std::string toolTip = way->name;
        for (const StartPart& part : startPartsOf(*advice.workload, *way)) {
            chart.boxes.push_back({{at / time.unit, level - thickness / 2, part.time / time.unit, thickness},
                                   keyOf(part).fill,
                                   1});
            chart.addKeyOnce(keyOf(part));
            toolTip += fmt::format("\n{}: {}", part.title, formatDuration(part.time));
            csv.text(way->name)
                .text(part.title)
                .number(at / units::second)
                .number((at + part.time) / units::second)
                .endRow();
            at += part.time;
        }
        chart.labelRow({at / time.unit, level--}, optionTag(advice, *way), formatDuration(at),
                       way == &selected, {.toolTip = toolTip, .id = way->id});
    }
    if (goal) {
        markGoal(chart, *goal / time.unit, *goal);
    }
    chart.csv = csv.content();
    return chart;
}

ReportChart replicasChart(const serving::Advice& advice, const serving::Option& selected) {
    ReportChart chart{
        .id = "replicasChart", .title = "Cold start against replicas", .plotHeight = 180, .roomAbove = 8};
    const std::vector<const serving::Option*> ways = leadingWays(advice, selected);
    CsvWriter csv({"option", "replicas", "cold_start_seconds"});
    chart.figures.columns.push_back({"Replicas at once", Align::Right});
    chart.figures.rows.resize(selected.byReplicas.size(), {{{}}});
    Range<double> times{logSeconds(selected.coldStart()), logSeconds(selected.coldStart())};
    for (const serving::Option* way : ways) {
        // Several ways of one service would have one colour.
        const bool isFirstOfService =
            *std::ranges::find(ways, way->service, &serving::Option::service) == way;
        const Paint colour = isFirstOfService ? Paint(way->service)
                                              : Paint(chart.lines.size() == 1 ? Shade::Amber : Shade::Blue);
        ReportChart::Line line{.colour = colour,
                               .width = way == &selected ? 3.0 : 1.5,
                               .dash = static_cast<Dash>(chart.lines.size() % 3)};
        chart.figures.columns.push_back({optionTag(advice, *way), Align::Right});
        for (const auto& [replicas, time] : way->byReplicas) {
            std::vector<ReportCell>& cells = chart.figures.rows.at(line.points.size()).cells;
            cells.front().text = formatWhole(replicas);
            cells.push_back({formatDuration(time)});
            const ChartPoint place =
                line.points.emplace_back(ChartPoint{std::log10(replicas), logSeconds(time)});
            times = {std::min(times.low, place.y), std::max(times.high, place.y)};
            chart.spots.push_back({{place.x, place.y},
                                   fmt::format("{}\n{} for {}", way->name, formatDuration(time),
                                               pluralised(replicas, "replica")),
                                   way->id});
            csv.text(way->name).number(replicas).number(time / units::second).endRow();
        }
        chart.marks.push_back(
            {{std::log10(advice.workload->fleet.replicasAtOnce), logSeconds(way->coldStart())},
             way->service});
        chart.addKeyOnce({optionTag(advice, *way), colour});
        chart.lines.push_back(std::move(line));
    }
    chart.x = paddedLogScale(0, std::log10(selected.byReplicas.back().first), formatWhole);
    chart.x.title = "Replicas that start together, on each layout as it is sized";
    constexpr double leastPadding = 0.06;
    chart.y = logTimeScale(times.low - leastPadding, times.high + leastPadding);
    chart.csv = csv.content();
    return chart;
}

ReportChart startCostChart(const serving::Advice& advice, const serving::Option& selected) {
    using enum Side;
    ReportChart chart{.id = "startCostChart",
                      .title = "Cost against cold start",
                      .hint = "Click to select",
                      .plotHeight = 180,
                      .roomAbove = 8};
    const auto placeOf = [](const serving::Option& way) {
        return ChartPoint{logSeconds(way.coldStart()), std::log10(std::max(way.total()->dollars(), 0.01))};
    };
    CsvWriter csv({"option", "cold_start_seconds", "total_usd", "meets_goal"});
    std::vector<ChartPoint> places;
    ReportChart::Line frontier{.colour = Shade::Neutral};
    for (const serving::Option& way : advice.options) {
        if (!way.total()) {
            continue;
        }
        const ChartPoint place = places.emplace_back(placeOf(way));
        if (way.onFrontier) {
            frontier.points.push_back(place);
        }
        chart.addKeyOnce({.text = serviceLabel(way.service), .service = way.service});
        chart.marks.insert(chart.marks.begin(), {place, way.service, !way.meetsGoal()});
        chart.spots.push_back({{place.x, place.y},
                               fmt::format("{}\n{} in all, ready after {}", way.name,
                                           formatMoney(*way.total()), formatDuration(way.coldStart())),
                               way.id});
        csv.text(way.name)
            .number(way.coldStart() / units::second)
            .money(way.total())
            .flag(way.meetsGoal())
            .endRow();
    }
    if (places.empty()) {
        chart.notice = "No option has all its prices.";
        return chart;
    }
    for (const serving::Option* way : leadingWays(advice, selected)) {
        if (way->total()) {
            chart.labels.push_back({placeOf(*way),
                                    ' ' + optionTag(advice, *way) + ' ',
                                    way == &selected ? Tone::Accent : Tone::Plain,
                                    {BelowRight, Right, BelowLeft, Left, AboveRight, AboveLeft}});
        }
    }
    if (selected.total()) {
        chart.rings.push_back(placeOf(selected));
    }
    const auto& goal = advice.workload->maxColdStart;
    const auto [left, right] = std::ranges::minmax(places, {}, &ChartPoint::x);
    const auto [bottom, top] = std::ranges::minmax(places, {}, &ChartPoint::y);
    const double wanted = goal ? logSeconds(*goal) : left.x;
    chart.x = logTimeScale(std::min(left.x, wanted), std::max(right.x, wanted));
    chart.y = paddedLogScale(bottom.y, top.y, dollarsTick);
    chart.x.title = "Cold start";
    std::ranges::sort(frontier.points, {}, &ChartPoint::x);
    chart.lines.push_back(std::move(frontier));
    if (goal) {
        markGoal(chart, wanted, *goal);
    }
    chart.csv = csv.content();
    return chart;
}

} // namespace stoker::report
