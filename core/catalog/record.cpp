#include "core/catalog/record.h"

#include "core/base/quantity_text.h"
#include "core/catalog/key_hash.h"

#include <fmt/format.h>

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

std::string_view viewOf(const rapidjson::Value& text) {
    return {text.GetString(), text.GetStringLength()};
}

} // namespace

std::string_view Record::asText() const {
    requireOf(key_, isText(), "is not text");
    return viewOf(*json_);
}

double Record::asNumber() const {
    requireOf(key_, json_->IsNumber(), "is not a number");
    return json_->GetDouble();
}

std::vector<Record> Record::entries() const {
    requireOf(key_, json_->IsArray(), "is not a list");
    std::vector<Record> all;
    all.reserve(json_->Size());
    for (const rapidjson::Value& entry : json_->GetArray()) {
        all.emplace_back(key_, entry);
    }
    return all;
}

std::vector<Record> Record::members() const {
    requireOf(key_, json_->IsObject(), "is not an object");
    std::vector<Record> all;
    for (const auto& member : json_->GetObject()) {
        all.emplace_back(viewOf(member.name), member.value);
    }
    return all;
}

std::optional<Record> Record::find(std::string_view key) const {
    if (json_->IsObject()) {
        for (const auto& member : json_->GetObject()) {
            if (isSameKey(viewOf(member.name), key)) {
                return Record(viewOf(member.name), member.value);
            }
        }
    }
    return std::nullopt;
}

Record Record::part(std::string_view key) const {
    const std::optional<Record> found = find(key);
    requireOf(key, found.has_value(), "is missing");
    return *found;
}

bool Record::flag(std::string_view key, bool otherwise) const {
    const std::optional<Record> found = find(key);
    requireOf(key, !found || found->json_->IsBool(), "is neither true nor false");
    return found ? found->json_->GetBool() : otherwise;
}

double Record::number(std::string_view key) const {
    const rapidjson::Value& value = *part(key).json_;
    requireOf(key, value.IsNumber() && value.GetDouble() > 0, "is not a number above zero");
    return value.GetDouble();
}

int Record::count(std::string_view key) const {
    requireOf(key, part(key).json_->IsInt() && number(key) <= 1e6, "is not a count");
    return part(key).json_->GetInt();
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

RecordFile::RecordFile(std::string_view json) : text_(json) {
    document_.ParseInsitu<rapidjson::kParseFullPrecisionFlag>(text_.data());
}

} // namespace stoker::inline catalog
