#include "core/catalog/record.h"

#include "core/base/quantity_text.h"
#include "core/catalog/key_hash.h"

#include <fmt/format.h>
#include <rapidjson/reader.h>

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

// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name
class ValueCollector {
public:
    explicit ValueCollector(std::vector<RecordValue>& values) : values_(&values) {}

    bool Null() { return add({}); }
    static bool RawNumber(const char* /*text*/, unsigned /*size*/, bool /*copy*/) { return false; }
    bool Bool(bool flag) { return add({.kind = RecordValue::Kind::Flag, .number = flag ? 1.0 : 0.0}); }
    bool Double(double number) { return add({.kind = RecordValue::Kind::Number, .number = number}); }
    bool Int(int number) { return Double(number); }
    bool Uint(unsigned number) { return Double(number); }
    bool Int64(std::int64_t number) { return Double(static_cast<double>(number)); }
    bool Uint64(std::uint64_t number) { return Double(static_cast<double>(number)); }
    bool String(const char* text, unsigned size, bool /*copy*/) {
        return add({.kind = RecordValue::Kind::Text, .text = {text, size}});
    }
    bool Key(const char* text, unsigned size, bool /*copy*/) {
        key_ = {text, size};
        return true;
    }
    bool StartObject() { return open(RecordValue::Kind::Object); }
    bool StartArray() { return open(RecordValue::Kind::List); }
    bool EndObject(unsigned /*count*/) { return close(); }
    bool EndArray(unsigned /*count*/) { return close(); }

private:
    bool add(const RecordValue& value) {
        values_->emplace_back(value).key = key_;
        return true;
    }
    bool open(RecordValue::Kind kind) {
        open_.push_back(values_->size());
        return add({.kind = kind});
    }
    bool close() {
        RecordValue& closed = (*values_)[open_.back()];
        closed.extent = values_->size() - open_.back();
        key_ = closed.key;
        open_.pop_back();
        return true;
    }

    std::vector<RecordValue>* values_;
    std::vector<std::size_t> open_;
    std::string_view key_;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

std::string_view Record::asText() const {
    requireOf(key(), isText(), "is not text");
    return value_->text;
}

double Record::asNumber() const {
    requireOf(key(), value_->kind == RecordValue::Kind::Number, "is not a number");
    return value_->number;
}

std::vector<Record> Record::parts() const {
    std::vector<Record> all;
    all.reserve(value_->extent);
    for (const RecordValue* each = value_ + 1; each != value_ + value_->extent; each += each->extent) {
        all.emplace_back(*each);
    }
    return all;
}

std::vector<Record> Record::entries() const {
    requireOf(key(), value_->kind == RecordValue::Kind::List, "is not a list");
    return parts();
}

std::vector<Record> Record::members() const {
    requireOf(key(), value_->kind == RecordValue::Kind::Object, "is not an object");
    return parts();
}

std::optional<Record> Record::find(std::string_view key) const {
    const RecordValue* end = value_ + (value_->kind == RecordValue::Kind::Object ? value_->extent : 1);
    for (const RecordValue* each = value_ + 1; each != end; each += each->extent) {
        if (isSameKey(each->key, key)) {
            return Record(*each);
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
    requireOf(key, !found || found->value_->kind == RecordValue::Kind::Flag, "is neither true nor false");
    return found ? found->value_->number > 0 : otherwise;
}

double Record::number(std::string_view key) const {
    const RecordValue& value = *part(key).value_;
    requireOf(key, value.kind == RecordValue::Kind::Number && value.number > 0, "is not a number above zero");
    return value.number;
}

int Record::count(std::string_view key) const {
    const RecordValue& value = *part(key).value_;
    requireOf(key,
              value.kind == RecordValue::Kind::Number && value.number == std::floor(value.number) &&
                  number(key) <= 1e6,
              "is not a count");
    return static_cast<int>(value.number);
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
    constexpr std::size_t usualBytesOfAValue = 16;
    values_.reserve(json.size() / usualBytesOfAValue);
    ValueCollector collector(values_);
    rapidjson::InsituStringStream stream(text_.data());
    if (rapidjson::Reader().Parse < rapidjson::kParseInsituFlag |
        rapidjson::kParseFullPrecisionFlag > (stream, collector).IsError()) {
        values_.assign(1, {});
    }
}

} // namespace stoker::inline catalog
