#include "pricing/doubts.h"

#include "core/base/format.h"
#include "pricing/price_set.h"

#include <fmt/core.h>

#include <algorithm>

namespace stoker {

std::optional<std::string_view> doubtAbout(const Provenance& provenance, std::string_view today) {
    if (provenance.confidence == Confidence::Recalled) {
        return "recalled";
    }
    if (isInferred(provenance)) {
        return "inferred";
    }
    constexpr std::size_t yearDigits = 4;
    const auto year = parseTier(std::string_view(provenance.date).substr(0, yearDigits));
    if (year &&
        fmt::format("{}{}", *year + 1,
                    std::string_view(provenance.date).substr(std::min(yearDigits, provenance.date.size()))) <
            today) {
        return "stale";
    }
    return std::nullopt;
}

std::optional<std::string> priceDoubts(const Cost& cost, std::string_view today) {
    constexpr std::size_t mostNamed = 3;
    std::map<std::string, Money> byPrice;
    Money doubtful;
    for (const CostLine& line : cost.lines) {
        if (const auto doubt = doubtAbout(line.provenance, today); doubt && line.amount) {
            const std::string dated = *doubt == "stale" ? ", from " + line.provenance.date : "";
            const std::string name = line.service == "ec2" ? "the instance" : line.service + " " + line.item;
            byPrice[fmt::format("{} ({}{})", name, *doubt, dated)] += cost.overAllRuns(line);
            doubtful += cost.overAllRuns(line);
        }
    }
    if (!cost.totals || doubtful < Money::fromDollars(1) || doubtful * 100 < cost.totals->total) {
        return std::nullopt;
    }
    std::vector<std::string> names;
    names.reserve(byPrice.size());
    for (const auto& [name, amount] : byPrice) {
        names.push_back(name);
    }
    std::ranges::stable_sort(names, std::greater(),
                             [&](const std::string& name) { return byPrice.at(name); });
    if (names.size() > mostNamed + 1) {
        names[mostNamed] = fmt::format("{} more", names.size() - mostNamed);
        names.resize(mostNamed + 1);
    }
    return fmt::format("{} of the total rests on doubtful prices: {}. Download or import current ones.",
                       formatMoney(doubtful), joinWords(names, "and"));
}

} // namespace stoker
