#include "core/report/training/phrases.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/catalog/provider.h"
#include "core/scenario/inputs/input.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>
#include <cmath>

namespace stoker::report {

std::string joined(const std::vector<std::string>& texts, std::string_view between) {
    return fmt::to_string(fmt::join(texts, between));
}

std::string withoutSharedUnit(const std::string& figure, const std::string& beside) {
    const std::size_t space = figure.find(' ');
    return space != std::string::npos && beside.ends_with(figure.substr(space)) ? figure.substr(0, space)
                                                                                : figure;
}

std::string checkableQuantity(double quantity, Money price) {
    constexpr int mostPlaces = 10;
    constexpr double closeEnough = 1e-3;
    const std::string amount = formatCents(price * quantity);
    std::string digits;
    for (int places = 0; places <= mostPlaces; ++places) {
        const double scale = std::pow(10.0, places);
        const double rounded = std::round(quantity * scale) / scale;
        digits = fmt::format("{:.{}f}", rounded, places);
        if (formatCents(price * rounded) == amount &&
            std::abs(rounded - quantity) <= closeEnough * quantity) {
            break;
        }
    }
    for (std::size_t at = std::min(digits.find('.'), digits.size()); at > 3; at -= 3) {
        digits.insert(at - 3, ",");
    }
    return digits;
}

std::string checkableAmount(Money amount, double times) {
    constexpr int mostPlaces = 10;
    for (int places = 2; places < mostPlaces; ++places) {
        const auto rounded = Money::parse(fmt::format("{:.{}f}", amount.dollars(), places));
        if (rounded && formatCents(*rounded) == formatCents(amount) &&
            formatCents(*rounded * times) == formatCents(amount * times)) {
            return formatUnitPrice(*rounded);
        }
    }
    return formatUnitPrice(amount);
}

std::string centsOrUnknown(const std::optional<Money>& amount) {
    return amount ? formatCents(*amount) : "unknown";
}

std::string signedCents(Money difference) {
    const std::string cents = formatCents(difference);
    return difference > Money{} && cents != formatCents({}) ? "+" + cents : cents;
}

std::string totalText(const std::optional<Money>& total) {
    return total ? formatMoney(*total) : "Unpriced";
}

std::string signedMoney(Money difference) {
    return (difference > Money{} ? "+" : "") + formatMoney(difference);
}

std::string signedShare(double difference, double base) {
    if (base <= 0 || difference == 0) {
        return {};
    }
    const double share = std::abs(difference) / base;
    if (difference > 0 && share >= 9) {
        return "× " + formatNumber(share + 1);
    }
    const char* sign = difference < 0 ? "−" : "+";
    return share < 0.001 ? "≈ 0 %" : sign + formatPercent(share);
}

Tone differenceTone(Money difference) {
    if (formatCents(difference) == formatCents({})) {
        return Tone::Muted;
    }
    return difference < Money{} ? Tone::Good : Tone::Bad;
}

std::string likelyRange(const std::string& low, const std::string& high) {
    return low == high ? "" : fmt::format("likely {} to {}", low, high);
}

std::string withoutSourceFiles(std::string_view source) {
    std::string text(source);
    for (auto at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
        const std::size_t end = std::min(text.find_first_of(" ,;", at), text.size());
        const std::size_t before = text.find_last_of(" /", at);
        if (before != std::string::npos && text[before] == '/' && text.find(':', at) < end) {
            text.erase(at, end - at);
        }
    }
    return text;
}

std::string serviceLabel(std::string_view service) {
    const auto* found = findTerm<ServiceInfo>(service);
    return std::string(found != nullptr ? found->label : service);
}

std::string_view confidenceWord(const CostLine& line) {
    return line.hasEnteredPrice() ? "entered" : nameOf(line.provenance.confidence);
}

std::string phaseTitle(PhaseKind kind) {
    using enum PhaseKind;
    using Titled = std::pair<PhaseKind, const char*>;
    constexpr std::array<Titled, 12> titles{{{Migrate, "Move the data"},
                                             {Boot, "Billed start-up and upload"},
                                             {Restore, "Restore from archive"},
                                             {Create, "Create storage"},
                                             {Pack, "Pack into shards"},
                                             {Index, "Count the samples"},
                                             {Copy, "Copy to the nodes"},
                                             {List, "List the files"},
                                             {Warming, "Warming epochs"},
                                             {Steady, "Steady epochs"},
                                             {Checkpoints, "Checkpoint pauses"},
                                             {Delete, "Delete storage"}}};
    const auto* found = std::ranges::find(titles, kind, &Titled::first);
    std::string title = found != titles.end() ? found->second : sentenceCase(nameOf(kind));
    std::ranges::replace(title, '_', ' ');
    return title;
}

std::string costKindTitle(CostKind kind) {
    return std::array{"GPUs working", "GPUs waiting", "Storage", "Access"}.at(static_cast<std::size_t>(kind));
}

Shade costKindShade(CostKind kind) {
    return std::array{Shade::Neutral, Shade::Red, Shade::Blue, Shade::Amber}.at(
        static_cast<std::size_t>(kind));
}

std::string jobSentence(const Job& job) {
    const Cluster& cluster = job.cluster;
    return fmt::format("{} in {}, read for {} by {} × {} on {} × {}{}.",
                       formatBytes(job.dataset.files.bytes()), formatFiles(job.dataset.files.files()),
                       pluralised(job.training.epochs, "epoch"), formatWhole(cluster.gpus),
                       cluster.instance.gpu.empty() ? "GPU" : cluster.instance.gpu,
                       formatWhole(cluster.nodes), cluster.instance.type,
                       cluster.instance.inCloud() ? " in " + job.region : "");
}

std::string keysAsLabels(std::string sentence, const std::function<std::string(const Input&)>& label,
                         DocumentKind kind) {
    const auto isWordAt = [&](std::size_t at) {
        return at < sentence.size() &&
               (std::isalnum(static_cast<unsigned char>(sentence[at])) != 0 || sentence[at] == '_');
    };
    for (const Input& input : inputsOf(kind)) {
        const std::string_view key = input.key;
        for (auto at = sentence.find(key); at != std::string::npos; at = sentence.find(key, at + 1)) {
            if (key.find('.') != std::string_view::npos && !isWordAt(at - 1) && !isWordAt(at + key.size())) {
                sentence.replace(at, key.size(), "“" + label(input) + "”");
            }
        }
    }
    return sentence;
}

std::size_t placeInRanking(AnyAdvice advice, const CommonOption& option) {
    const std::vector<const CommonOption*> options = advice.options();
    return static_cast<std::size_t>(std::ranges::find(options, option.id, &CommonOption::id) -
                                    options.begin()) +
           1;
}

std::string rankLabel(AnyAdvice advice, const CommonOption& option) {
    const std::size_t place = placeInRanking(advice, option);
    if (advice->recommended == option.id) {
        return "Recommended";
    }
    if (option.isToday) {
        return "Today";
    }
    return place == 1 ? "Nearest" : fmt::format("Option {}", place);
}

std::string optionTag(AnyAdvice advice, const CommonOption& option) {
    if (advice->recommended == option.id || option.isToday) {
        return rankLabel(advice, option);
    }
    const auto pick = std::ranges::find(advice->choices, option.id, &Pick::optionId);
    return fmt::format("{} · {}",
                       pick != advice->choices.end() ? pick->label
                                                     : std::to_string(placeInRanking(advice, option)),
                       option.shortName);
}

std::vector<const CommonOption*> leadingOptions(AnyAdvice advice, const CommonOption& selected) {
    std::vector<const CommonOption*> leading;
    leading.reserve(advice->choices.size());
    for (const Pick& pick : advice->choices) {
        leading.push_back(advice.option(pick.optionId));
    }
    for (const CommonOption* option : advice.options()) {
        if ((option->usersOwn || option == &selected) && std::ranges::count(leading, option) == 0) {
            leading.push_back(option);
        }
    }
    return leading;
}

std::vector<const training::Option*> leadingLayouts(const training::Advice& advice,
                                                    const training::Option& selected) {
    std::vector<const training::Option*> layouts;
    std::ranges::transform(leadingOptions(advice, selected), std::back_inserter(layouts),
                           [&](const CommonOption* each) { return advice.option(each->id); });
    return layouts;
}

std::string extentOf(const Cost& cost) {
    return cost.runs > 0 ? pluralised(cost.runs, cost.runName) : pluralised(cost.billedMonths, "month");
}

std::string periodTitle(const PeriodColumn& period, const Cost& cost) {
    if (period.part == &PeriodCosts::total) {
        return "Total for " + extentOf(cost);
    }
    return period.part == &PeriodCosts::run ? fmt::format("Each {}", cost.runName)
                                            : std::string(period.title);
}

Tone busyTone(double gpuUtilization, Limit limit) {
    if (limit == Limit::Gpu) {
        return Tone::Good;
    }
    return gpuUtilization < 0.5 ? Tone::Bad : Tone::Warning;
}

ReportCell limitCell(double gpuUtilization, Limit limit) {
    return {.pill = std::string(labelOf(limit)), .pillTone = busyTone(gpuUtilization, limit)};
}

std::string latencyText(const training::RunFigures& figures) {
    // To a hundredth of a millisecond at the finest, so that both fit in a tile.
    const auto rounded = [](Duration latency) {
        constexpr Duration finest = 10 * units::microsecond;
        return formatDuration(latency > finest ? std::round(latency / finest) * finest : latency);
    };
    const std::string p99 = rounded(figures.latencyP99);
    return withoutSharedUnit(rounded(figures.latencyP50), p99) + " / " + p99;
}

std::vector<std::string> warningsOf(const CommonOption& option) {
    std::vector<std::string> texts;
    for (const Finding& finding : option.findings) {
        if (finding.severity != Severity::Info) {
            texts.push_back(finding.text);
        }
    }
    return texts;
}

ReportNote noteOf(const Finding& finding) {
    constexpr std::array labels{"Note", "Warning", "Problem"};
    constexpr std::array tones{Tone::Muted, Tone::Warning, Tone::Bad};
    std::vector<std::string> stakes;
    // The text may have named the sum already.
    if (finding.moneyAtStake && (finding.timeAtStake || finding.text.find(formatMoney(*finding.moneyAtStake) +
                                                                          " more") == std::string::npos)) {
        stakes.push_back(formatMoney(*finding.moneyAtStake));
    }
    if (finding.timeAtStake) {
        stakes.push_back(formatDuration(*finding.timeAtStake) + " a run");
    }
    const auto severity = static_cast<std::size_t>(finding.severity);
    return {labels.at(severity), tones.at(severity), finding.text,
            finding.remedy + (stakes.empty() ? "" : " At stake: " + joinWords(stakes, "and") + ".")};
}

ReportCell differenceCell(Money difference) {
    return {.text = signedCents(difference), .tone = differenceTone(difference)};
}

std::string priceListOf(const CostLine& line) {
    const std::string& source = line.provenance.source;
    return !line.negotiated && matchesPattern(source, R"(.*\S+/\S+@[0-9a-f]{6,}.*)")
               ? fmt::format("The public price list of {}", providerOf(line.region).name)
               : source;
}

} // namespace stoker::report
