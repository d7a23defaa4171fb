#include "pricing/price_warnings.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "pricing/price_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace stoker::pricing {
namespace {

bool isOverAYearBefore(std::string_view earlier, std::string_view later) {
    constexpr std::size_t yearDigits = 4;
    const auto year = parseTier(earlier.substr(0, yearDigits));
    return year &&
           fmt::format("{}{}", *year + 1, earlier.substr(std::min(yearDigits, earlier.size()))) < later;
}

/// "FSx for Lustre", "S3 Standard" or "p5.48xlarge": what is priced, as people know it.
std::string pricedThing(const DecidingPrice& price) {
    if (isComputeService(price.service)) {
        return price.item.substr(0, price.item.find('/'));
    }
    if (const auto* service = findTerm<ServiceInfo>(price.service)) {
        return std::string(service->label);
    }
    constexpr std::size_t longestAcronym = 3;
    std::string name;
    for (const std::string_view word : splitAt(price.service, "_")) {
        name += name.empty() ? "" : " ";
        for (std::size_t index = 0; index < word.size(); ++index) {
            const bool capital = index == 0 || word.size() <= longestAcronym;
            name += capital ? static_cast<char>(std::toupper(static_cast<unsigned char>(word[index])))
                            : word[index];
        }
    }
    return name;
}

std::string doubtfulPriceName(const DecidingPrice& price) {
    const bool dated = price.doubt == "stale" || price.doubt == "misdated";
    return fmt::format("{} ({}{})", pricedThing(price), price.doubt,
                       dated ? ", from " + price.provenance.date : "");
}

} // namespace

std::optional<std::string_view> doubtAbout(const Provenance& provenance, std::string_view today) {
    if (provenance.confidence == Confidence::Recalled) {
        return "recalled";
    }
    if (isInferred(provenance)) {
        return "inferred";
    }
    if (isOverAYearBefore(provenance.date, today)) {
        return "stale";
    }
    if (isOverAYearBefore(today, provenance.date)) {
        return "misdated";
    }
    return std::nullopt;
}

std::vector<DecidingPrice> doubtfulPrices(std::vector<DecidingPrice> prices, std::string_view today) {
    for (DecidingPrice& price : prices) {
        price.doubt = doubtAbout(price.provenance, today).value_or("");
    }
    std::erase_if(prices, [](const DecidingPrice& price) { return price.doubt.empty(); });
    return prices;
}

std::optional<std::string> priceWarning(std::vector<DecidingPrice> prices, std::string_view today) {
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string> names;
    Money own;
    for (const DecidingPrice& price : doubtfulPrices(std::move(prices), today)) {
        if (std::string name = doubtfulPriceName(price); std::ranges::count(names, name) == 0) {
            names.push_back(std::move(name));
        }
        own += price.ofRival ? Money{} : price.amount;
    }
    if (names.empty()) {
        return std::nullopt;
    }
    if (names.size() > mostNamed + 1) {
        names[mostNamed] = fmt::format("{} more", names.size() - mostNamed);
        names.resize(mostNamed + 1);
    }
    return fmt::format("The choice{} on doubtful prices: {}. Download or import current ones.",
                       own == Money{} ? " rests" : ", and " + formatMoney(own) + " of the total, rest",
                       joinWords(names, "and"));
}

std::optional<std::string> priceWarning(AnyAdvice advice, std::string_view optionId, std::string_view today) {
    const CommonOption* named = advice.option(optionId);
    const CommonOption* option = named != nullptr ? named : advice.leader();
    return option != nullptr ? priceWarning(decidingPrices(advice, *option), today) : std::nullopt;
}

} // namespace stoker::pricing
