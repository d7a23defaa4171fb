#include "core/scenario/inputs/input.h"

#include "core/base/format.h"
#include "core/base/quantity_text.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/scenario/inputs/file_size_text.h"

#include <fmt/format.h>

#include <cmath>
#include <type_traits>

namespace stoker::inline scenario {
namespace {

template <typename T>
Result<Value> asValue(Result<T> parsed) {
    return parsed ? Result<Value>(Value(std::move(*parsed))) : failure(parsed);
}

/// "On-demand" and "on demand" both stand for on_demand.
std::string choiceKey(std::string_view text) {
    std::string key = lowered(trimmed(text));
    std::ranges::replace_if(key, [](char c) { return c == '-' || c == ' '; }, '_');
    return key;
}

Result<std::string> parseChoice(const Input& input, std::string_view typed) {
    std::vector<std::string> known;
    for (const Choice& choice : input.choices) {
        if (choiceKey(choice.value) == choiceKey(typed)) {
            return std::string(choice.value);
        }
        known.emplace_back(choice.value);
    }
    return badInput({}, inQuotes(typed) + " is not one of the choices.", didYouMean(typed, known));
}

Result<Value> parseChoices(const Input& input, std::string_view typed) {
    std::vector<std::string> chosen;
    for (const std::string_view part : splitAt(typed, ",;")) {
        const auto choice = parseChoice(input, part);
        if (!choice) {
            return failure(choice);
        }
        if (std::ranges::find(chosen, *choice) == chosen.end()) {
            chosen.push_back(*choice);
        }
    }
    return chosen;
}

Result<Value> parseFlag(std::string_view typed) {
    const std::string word = lowered(trimmed(typed));
    if (word == "true" || word == "yes" || word == "on") {
        return true;
    }
    if (word == "false" || word == "no" || word == "off") {
        return false;
    }
    return badInput({}, inQuotes(typed) + " is neither true nor false.", "Write true or false.");
}

/// A count may name what it counts, as "1.2M files" does for dataset.files.
std::string_view withoutNoun(const Input& input, std::string_view typed) {
    const std::string_view noun = input.key.substr(input.key.rfind('.') + 1);
    const std::string_view text = trimmed(typed);
    const std::size_t space = text.rfind(' ');
    const std::string word = lowered(text.substr(space + 1));
    return space != std::string_view::npos && (word == noun || word + "s" == noun) ? text.substr(0, space)
                                                                                   : typed;
}

Result<Value> parseKind(const Input& input, std::string_view typed) {
    switch (input.kind) {
    case InputKind::Flag:
        return parseFlag(typed);
    case InputKind::Text:
        return std::string(typed);
    case InputKind::Choice:
        return asValue(parseChoice(input, typed));
    case InputKind::Choices:
        return parseChoices(input, typed);
    case InputKind::Names: {
        const std::vector<std::string_view> names = splitAt(typed, ",;");
        return std::vector<std::string>(names.begin(), names.end());
    }
    case InputKind::Whole:
    case InputKind::Number:
        return asValue(parseNumber(withoutNoun(input, typed)));
    case InputKind::Share:
        return asValue(parseShare(typed));
    case InputKind::Size:
        return asValue(parseBytes(typed));
    case InputKind::Time:
        return asValue(parseDuration(typed));
    case InputKind::Rate:
        return asValue(parseRate(typed));
    case InputKind::Dollars:
        return asValue(parseMoney(typed));
    case InputKind::FileSize:
        break;
    }
    return parseFileSize(typed);
}

template <typename T>
constexpr bool isOrdered =
    std::is_same_v<T, double> || std::is_same_v<T, Bytes> || std::is_same_v<T, Duration> ||
    std::is_same_v<T, ByteRate> || std::is_same_v<T, Money>;

template <typename T>
std::optional<T> boundOf(const std::optional<Value>& bound) {
    return bound && std::holds_alternative<T>(*bound) ? std::optional(std::get<T>(*bound)) : std::nullopt;
}

std::string boundText(const Input& input, const Value& bound) {
    const double* number = std::get_if<double>(&bound);
    return number != nullptr && *number >= 1000 ? formatWhole(*number) : inputText(input, bound);
}

template <typename T>
Result<> checkBounds(const Input& input, T value) {
    const T least = boundOf<T>(input.least).value_or(T{});
    if (!(value >= least)) {
        return badInput({}, inputText(input, value) + " is too little.",
                        fmt::format("Give {} or more.", boundText(input, least)));
    }
    if (const auto most = boundOf<T>(input.most); most && value > *most) {
        return badInput({}, inputText(input, value) + " is above the limit.",
                        fmt::format("Give {} or less.", boundText(input, *most)));
    }
    return {};
}

Result<> checkNumberKind(InputKind kind, double number) {
    if (kind == InputKind::Whole && number != std::floor(number)) {
        return badInput({}, exactText(number) + " is not a whole number.",
                        "Leave out the decimals, or the point if it marks thousands.");
    }
    if (kind == InputKind::Share && number > 1) {
        return badInput({}, exactText(number) + " is more than the whole.",
                        R"(Give a share from 0 to 1, such as 0.9 or "90 %".)");
    }
    return {};
}

Result<> checkValue(const Input& input, const Value& value) {
    constexpr std::size_t longestText = 2000;
    if (const auto* text = std::get_if<std::string>(&value); text != nullptr && text->size() > longestText) {
        return badInput({}, "The text is too long.", fmt::format("Keep it under {} bytes.", longestText));
    }
    if (const double* number = std::get_if<double>(&value)) {
        if (auto fits = checkNumberKind(input.kind, *number); !fits) {
            return fits;
        }
    }
    if (const auto* spread = std::get_if<LogNormalSizes>(&value)) {
        return checkBounds(input, spread->mean).and_then([&] { return checkSpread(*spread); });
    }
    if (const auto* bins = std::get_if<std::vector<SizeBin>>(&value)) {
        return checkBins(*bins);
    }
    return std::visit(
        [&]<typename T>(const T& held) -> Result<> {
            if constexpr (isOrdered<T>) {
                return checkBounds(input, held);
            } else {
                return {};
            }
        },
        value);
}

Error placedAt(const Input& input, Error error) {
    error.place = input.key;
    return error;
}

struct ValueWriter {
    std::string_view unit;

    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(double number) const { return exactText(number); }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(Money amount) const { return amount.decimal(); }
    std::string operator()(const LogNormalSizes& spread) const { return fileSizeText(spread); }
    std::string operator()(const std::vector<SizeBin>& bins) const { return fileSizeText(bins); }
    std::string operator()(const std::vector<std::string>& words) const {
        return fmt::format("{}", fmt::join(words, ", "));
    }
    template <int B, int T>
    std::string operator()(Quantity<B, T> quantity) const {
        return exactText(quantity, unit);
    }
};

} // namespace

const Input* findInput(std::span<const Input> inputs, std::string_view key) {
    const auto found =
        std::ranges::find_if(inputs, [&](const Input& each) { return isSameKey(each.key, key); });
    return found == inputs.end() ? nullptr : &*found;
}

Result<Value> parseInput(const Input& input, std::string_view typed) {
    auto value = parseKind(input, typed);
    return value ? checkInput(input, std::move(*value)) : tl::unexpected(placedAt(input, value.error()));
}

Result<Value> checkInput(const Input& input, Value value) {
    const auto fits = checkValue(input, value);
    return fits ? Result<Value>(std::move(value)) : tl::unexpected(placedAt(input, fits.error()));
}

std::string inputText(const Input& input, const Value& value) {
    return std::visit(ValueWriter{input.unit}, value);
}

void borrow(std::vector<Input>& inputs, std::span<const Input> from,
            std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        inputs.push_back(*findInput(from, key));
    }
}

void borrowAll(std::vector<Input>& inputs, std::string_view prefix, std::size_t cut) {
    for (const Input& input : scenarioInputs()) {
        if (input.key.starts_with(prefix)) {
            inputs.emplace_back(input).key.remove_prefix(cut);
        }
    }
}

} // namespace stoker::inline scenario
