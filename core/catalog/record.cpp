#include "core/catalog/record.h"

#include "core/base/quantity_text.h"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace stoker::inline catalog {
namespace {

void requireOf(std::string_view key, bool holds, std::string_view otherwise) {
    if (!holds) {
        throw std::invalid_argument(fmt::format("\"{}\" {}.", key, otherwise));
    }
}

template <typename Q>
Q positive(std::string_view key, const Result<Q>& parsed) {
    requireOf(key, parsed && *parsed > Q{}, "is not a quantity above zero with its unit");
    return *parsed;
}

template <typename T>
T valueAs(std::string_view key, const Record::Json& value, std::string_view otherwise) {
    T typed{};
    requireOf(key, value.get(typed) == simdjson::SUCCESS, otherwise);
    return typed;
}

} // namespace

std::string_view Record::asText() const {
    return valueAs<std::string_view>(key_, value_, "is not text");
}

double Record::asNumber() const {
    return valueAs<double>(key_, value_, "is not a number");
}

std::vector<Record> Record::entries() const {
    const auto list = valueAs<simdjson::dom::array>(key_, value_, "is not a list");
    std::vector<Record> all;
    all.reserve(list.size());
    for (const auto entry : list) {
        all.emplace_back(key_, Json(simdjson::dom::element(entry)));
    }
    return all;
}

std::vector<Record> Record::members() const {
    std::vector<Record> all;
    for (const auto& member : valueAs<simdjson::dom::object>(key_, value_, "is not an object")) {
        all.emplace_back(member.key, Json(simdjson::dom::element(member.value)));
    }
    return all;
}

std::optional<Record> Record::find(std::string_view key) const {
    const Json found = value_[key];
    return found.error() == simdjson::SUCCESS ? std::optional(Record(key, found)) : std::nullopt;
}

Record Record::part(std::string_view key) const {
    const std::optional<Record> found = find(key);
    requireOf(key, found.has_value(), "is missing");
    return *found;
}

bool Record::flag(std::string_view key, bool otherwise) const {
    const std::optional<Record> found = find(key);
    return found ? valueAs<bool>(key, found->value_, "is neither true nor false") : otherwise;
}

double Record::number(std::string_view key) const {
    constexpr std::string_view otherwise = "is not a number above zero";
    const auto number = valueAs<double>(key, part(key).value_, otherwise);
    requireOf(key, number > 0, otherwise);
    return number;
}

int Record::count(std::string_view key) const {
    const auto count = valueAs<double>(key, part(key).value_, "is not a count");
    requireOf(key, count == std::floor(count) && number(key) <= 1e6, "is not a count");
    return static_cast<int>(count);
}

Bytes Record::size(std::string_view key) const {
    return positive(key, parseBytes(part(key).asText()));
}

ByteRate Record::rate(std::string_view key) const {
    return positive(key, parseRate(part(key).asText()));
}

Duration Record::time(std::string_view key) const {
    const auto parsed = parseDuration(part(key).asText());
    requireOf(key, parsed.has_value(), "is not a time with its unit");
    return *parsed;
}

Confidence Record::confidence(std::string_view key) const {
    const auto found = named<Confidence>(part(key).asText());
    requireOf(key, found.has_value(), "is not sourced, derived, recalled or estimate");
    return *found;
}

} // namespace stoker::inline catalog
