#include "core/report/document/phrases.h"

#include "core/base/format.h"

#include <fmt/format.h>

#include <cmath>

namespace stoker {

std::string pluralised(double count, std::string_view noun) {
    return fmt::format("{} {}{}", count == std::floor(count) ? formatWhole(count) : formatNumber(count), noun,
                       count == 1 ? "" : "s");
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

std::string priceItemOf(const CostLine& line, const Job& job) {
    const bool gpuTime =
        line.service == "ec2" && (line.item == "working" || line.item == "waiting" || line.item == "unused");
    return gpuTime ? job.cluster.priceItem : line.item;
}

std::string withDetail(const ReportTable::Cell& cell) {
    return cell.detail.empty() ? cell.text : fmt::format("{} ({})", cell.text, cell.detail);
}

std::string centsOrUnknown(const std::optional<Money>& amount) {
    return amount ? formatCents(*amount) : "unknown";
}

std::string signedCents(Money difference) {
    const std::string cents = formatCents(difference);
    return difference > Money{} && cents != formatCents({}) ? "+" + cents : cents;
}

std::string likelyRange(const std::string& low, const std::string& high) {
    return low == high ? "" : fmt::format("likely {} to {}", low, high);
}

std::string_view serviceLabel(std::string_view service) {
    const auto choices = serviceChoices();
    const auto found = std::ranges::find(choices, service, &Choice::value);
    return found != choices.end() ? found->label : service;
}

std::string_view confidenceWord(const CostLine& line) {
    return line.hasEnteredPrice() ? "entered" : nameOf(line.provenance.confidence);
}

std::string_view paidLabel(Per per) {
    constexpr std::array<std::string_view, 3> labels{"Each run", "Each month", "Once"};
    return labels.at(static_cast<std::size_t>(per));
}

std::size_t placeInRanking(const Advice& advice, const Option& option) {
    return static_cast<std::size_t>(std::ranges::find(advice.options, option.id, &Option::id) -
                                    advice.options.begin()) +
           1;
}

std::string rankLabel(const Advice& advice, const Option& option) {
    const std::size_t place = placeInRanking(advice, option);
    if (advice.recommended == option.id) {
        return "Recommended";
    }
    if (option.layout.current) {
        return "Today";
    }
    return place == 1 ? "Nearest" : fmt::format("Option {}", place);
}

ReportNotes::Note noteOf(const Finding& finding) {
    constexpr std::array labels{"Note", "Warning", "Problem"};
    constexpr std::array moods{Mood::Muted, Mood::Warning, Mood::Bad};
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
    return {labels.at(severity), moods.at(severity), finding.text,
            finding.remedy + (stakes.empty() ? "" : " At stake: " + joinWords(stakes, "and") + ".")};
}

ReportTable::Cell differenceCell(Money difference) {
    const std::string text = signedCents(difference);
    if (text == formatCents({})) {
        return {.text = text, .mood = Mood::Muted};
    }
    return {.text = text, .mood = difference < Money{} ? Mood::Good : Mood::Bad};
}

} // namespace stoker
