#include "core/base/format.h"
#include "core/base/text.h"
#include "core/base/text_table.h"
#include "core/report/advice_report.h"
#include "core/report/document/phrases.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {
namespace {

std::string section(std::string_view heading, const std::string& body) {
    return body.empty() ? "" : "\n" + wrapped(heading) + body;
}

std::string totalText(const Cost& cost) {
    return cost.totals ? formatMoney(cost.totals->total) : "unpriced";
}

std::string jobSummary(const Job& job) {
    return fmt::format("{}{} in {}; {} × {} on {} × {} in {}; {}. The GPUs can take {}.",
                       job.name.empty() ? "" : job.name + ": ", formatBytes(job.dataset.files.bytes()),
                       formatFiles(job.dataset.files.files()), formatWhole(job.cluster.gpus),
                       job.cluster.instance.gpu, formatWhole(job.cluster.nodes), job.cluster.instance.type,
                       job.region, pluralised(job.training.epochs, "epoch"), formatRate(job.byteDemand()));
}

std::string keyFigures(const Advice& advice, const Option& option) {
    const RunFigures& figures = option.figures;
    TextTable table({"", ""});
    table.add({"Total cost",
               fmt::format("{} for {}{}", totalText(option.cost), pluralised(option.cost.runs, "run"),
                           option.cost.totals
                               ? fmt::format(" (likely {} to {})", formatMoney(option.ranges.total.low),
                                             formatMoney(option.ranges.total.high))
                               : "")});
    const Option* today = advice.today();
    if (today != nullptr && today != &option && today->cost.totals && option.cost.totals) {
        const Money saved = today->cost.totals->total - option.cost.totals->total;
        table.add({"Against today",
                   saved < Money{} ? formatMoney(Money{} - saved) + " more" : formatMoney(saved) + " less"});
    }
    table.add({"Run time",
               fmt::format("{} (likely {} to {})", formatDuration(figures.run),
                           formatDuration(option.ranges.run.low), formatDuration(option.ranges.run.high))});
    if (figures.elapsed > figures.run) {
        table.add(
            {"Elapsed", formatDuration(figures.elapsed) + ", from creating the storage to deleting it"});
    }
    if (figures.preparation > Duration{}) {
        table.add({"Preparation", formatDuration(figures.preparation) + ", once, before the GPUs start"});
    }
    table.add({"GPUs busy", formatPercent(figures.gpuUtilization)});
    table.add({"Reads", fmt::format("{}; latency {} (p50), {} (p99)", formatRate(figures.readRate),
                                    formatDuration(figures.latencyP50), formatDuration(figures.latencyP99))});
    table.add({"Limit", std::string(labelOf(figures.bottleneck))});
    for (const std::string& unmet : option.unmet) {
        table.add({"Goal missed", unmet});
    }
    table.add({"Option id", option.id});
    return table.text();
}

std::string rankingTable(const Advice& advice) {
    TextTable table({">#", ">Total", ">Run time", ">GPUs busy", "Limit", "Option"});
    double rank = 0;
    for (const Option& option : advice.options) {

        table.add({formatWhole(++rank), totalText(option.cost), formatDuration(option.figures.run),
                   formatPercent(option.figures.gpuUtilization),
                   std::string(labelOf(option.figures.bottleneck)),
                   fmt::format("{}{}", option.name, option.meetsGoal() ? "" : " (misses the goal)")});
    }
    return advice.options.empty() ? "" : table.text();
}

std::string tierTable(const Option& option) {
    TextTable table({"", ""});
    const auto joined = [](const std::string& first, const std::string& second) {
        return first + (first.empty() || second.empty() ? "" : ": ") + second;
    };
    for (const Tier& tier : option.tiers) {
        table.add({tier.role, joined(tier.title, tier.detail)});
        if (!tier.flow.empty()) {
            table.add({"", "↓ " + joined(tier.flow, tier.flowDetail)});
        }
    }
    return table.text();
}

/// Enough digits that quantity × price can be checked against the amount.
std::string quantityText(double quantity) {
    const int decimals = quantity < 1 ? 6 : 3;
    const std::string digits = fmt::format("{:.{}f}", quantity, quantity < 1e5 ? decimals : 0);
    if (digits.find('.') == std::string::npos) {
        return formatWhole(quantity);
    }
    std::string fraction = digits.substr(digits.find('.'));
    const bool carried = fraction.find_first_of("123456789") == std::string::npos;
    fraction.erase(carried ? 0 : fraction.find_last_not_of('0') + 1);
    return formatWhole(carried ? quantity : std::floor(quantity)) + fraction;
}

std::string costTable(const Cost& cost) {
    TextTable table({">Amount", "Per", ">Quantity", "Unit", ">Price", "For"});
    for (const CostLine& line : cost.lines) {
        table.add({line.amount ? formatCents(*line.amount) : "unknown", std::string(nameOf(line.per)),
                   quantityText(line.quantity), line.unit,
                   line.unitPrice ? "× " + formatUnitPrice(*line.unitPrice) : "no price",
                   line.purpose + (line.negotiated ? " (negotiated)" : "")});
    }
    if (!cost.totals) {
        return table.text() + wrapped("There is no total while a price is unknown.", "  ");
    }
    const CostTotals& totals = *cost.totals;
    return table.text() + wrapped(fmt::format("Total {} = {} once + {} × {} a month + {} × {} a run",
                                              formatCents(totals.total), formatCents(totals.once),
                                              quantityText(cost.billedMonths), formatCents(totals.month),
                                              quantityText(cost.runs), formatCents(totals.run)),
                                  "  ");
}

std::string findingTable(const Option& option) {
    TextTable table({"", ""});
    for (const Finding& finding : option.findings) {
        std::vector<std::string> stakes;
        if (finding.moneyAtStake) {
            stakes.push_back(formatMoney(*finding.moneyAtStake));
        }
        if (finding.timeAtStake) {
            stakes.push_back(formatDuration(*finding.timeAtStake) + " a run");
        }
        table.add({std::string(nameOf(finding.severity)),
                   fmt::format("{} {}{} [{}]", finding.text, finding.remedy,
                               stakes.empty() ? "" : " At stake: " + joinWords(stakes, "and") + ".",
                               finding.code)});
    }
    return table.text();
}

std::string ruledOutTable(const Advice& advice) {
    TextTable table({"", ""});
    for (const RuledOut& family : advice.ruledOut) {
        table.add({std::string(serviceLabel(family.service)), family.reason});
    }
    return table.text();
}

std::string roundedText(const Value& value) {
    if (const double* number = std::get_if<double>(&value)) {
        return *number >= 1000 ? formatWhole(*number) : formatNumber(*number);
    }
    if (const auto* size = std::get_if<Bytes>(&value)) {
        return formatBytes(*size);
    }
    if (const auto* rate = std::get_if<ByteRate>(&value)) {
        return formatRate(*rate);
    }
    const auto* time = std::get_if<Duration>(&value);
    return time != nullptr ? formatDuration(*time) : inputText({}, value);
}

std::string assumptionTable(const Job& job) {
    TextTable table({"", ""});
    for (const Assumption& assumption : job.assumptions) {
        table.add({assumption.key, roundedText(assumption.value) + ". " + assumption.why});
    }
    return table.text();
}

} // namespace

std::string adviceText(const Advice& advice) {
    std::string text = wrapped(jobSummary(advice.job)) + "\n" + wrapped(advice.headline);
    text += advice.subline.empty() ? "" : wrapped(advice.subline);
    if (!advice.options.empty()) {
        const Option* recommended = advice.option(advice.recommended.value_or(""));
        const Option& leader = recommended != nullptr ? *recommended : advice.options.front();
        text += section((recommended != nullptr ? "Recommended: " : "Nearest: ") + leader.name,
                        keyFigures(advice, leader));
        text += section("Ranking", rankingTable(advice));
        text += section("Layout", tierTable(leader));
        text += section("Cost", costTable(leader.cost));
        text += section("Findings", findingTable(leader));
        for (const Option& option : advice.options) {
            if (option.usersOwn && &option != &leader) {
                text += section("Findings for your layout " + inQuotes(option.id), findingTable(option));
            }
        }
    }
    text += section("Ruled out", ruledOutTable(advice));
    text += section("Assumed", assumptionTable(advice.job));
    return text + "\n" +
           wrapped(fmt::format("Prices: version {}, as of {}.", advice.priceVersion, advice.pricesAsOf));
}

} // namespace stoker
