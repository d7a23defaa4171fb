#include "core/ingest/listing/json/json_record.h"

#include "core/ingest/listing/input/text_input.h"
#include "core/ingest/listing/refusal.h"
#include "core/ingest/listing/tally.h"

#include <fmt/format.h>
#include <rapidjson/reader.h>

namespace stoker::listing {
namespace {

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): RapidJSON's
// concepts
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(TextInput& input) : input_(&input) { refill(); }

    [[nodiscard]] char Peek() const { return piece_[next_]; }
    char Take() {
        const char taken = piece_[next_];
        line_ += taken == '\n' ? 1 : 0;
        if (++next_ == piece_.size()) {
            refill();
        }
        return taken;
    }
    [[nodiscard]] std::size_t Tell() const { return 0; }

    // Required of every stream, but used only for parsing in place.
    char* PutBegin() { return nullptr; }
    void Put(char /*letter*/) {}
    std::size_t PutEnd(const char* /*begin*/) { return 0; }

    [[nodiscard]] bool ended() const { return ended_; }
    [[nodiscard]] std::uint64_t line() const { return line_; }
    /// RapidJSON gathers a whole value in memory, so the distance between two calls of this is limited.
    void valueEnded() { valueStart_ = passed_ + next_; }

    /// Takes the rest of the line, and returns its start.
    std::string skipLine() {
        constexpr std::size_t shown = 200;
        std::string text;
        valueEnded();
        while (!ended_ && Peek() != '\n') {
            text.append(text.size() < shown ? 1 : 0, Take());
        }
        return text;
    }

private:
    void refill() {
        passed_ += piece_.size();
        if (passed_ - valueStart_ > longestLine) {
            refuseLongLine();
        }
        piece_ = input_->nextPiece();
        next_ = 0;
        ended_ = piece_.empty();
        if (ended_) {
            piece_ = {"\0", 1};
        }
    }

    TextInput* input_;
    std::string_view piece_;
    std::size_t next_ = 0;
    std::uint64_t passed_ = 0;
    std::uint64_t valueStart_ = 0;
    std::uint64_t line_ = 1;
    bool ended_ = false;
};

class RecordBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RecordBuilder> {
public:
    RecordBuilder(JsonStream& stream, const std::function<void(const JsonRecord&)>& visit)
        : stream_(&stream), visit_(&visit) {}

    bool Null() { return addValue({}); }
    bool Bool(bool truth) { return addValue(truth ? "true" : "false"); }
    bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        return addValue({text, length});
    }
    bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        constexpr rapidjson::SizeType longestKey = 128;
        stream_->valueEnded();
        key_.assign(text, std::min(length, longestKey));
        return true;
    }
    bool StartObject() { return open(false); }
    bool StartArray() { return open(true); }
    bool EndObject(rapidjson::SizeType /*members*/) { return close(); }
    bool EndArray(rapidjson::SizeType /*elements*/) { return close(); }

    /// After an error. What is open may lack values, so it is dropped.
    void abandon() { depth_ = 0; }

private:
    bool addValue(std::string_view text) {
        const JsonRecord& holder = open_.at(depth_ - 1);
        if (holder.isArray && depth_ == 1) {
            open(true);
            open_.at(1).add({}, text);
            return close();
        }
        stream_->valueEnded();
        open_.at(depth_ - 1).add(holder.isArray ? std::string_view() : key_, text);
        return true;
    }
    bool open(bool isArray) {
        if (depth_ == deepestJson) {
            refuse(fmt::format("The JSON is nested deeper than the limit of {} levels.", deepestJson),
                   "Check that this is a listing.");
        }
        stream_->valueEnded();
        JsonRecord& record = open_.at(depth_);
        record.inArray = depth_ > 0 && open_.at(depth_ - 1).isArray;
        if (depth_ == 0) {
            record.within.clear();
        } else {
            record.within = record.inArray ? open_.at(depth_ - 1).within : key_;
        }
        record.clear();
        record.depth = depth_++;
        record.isArray = isArray;
        record.line = stream_->line();
        return true;
    }
    bool close() {
        stream_->valueEnded();
        (*visit_)(open_.at(--depth_));
        return true;
    }

    JsonStream* stream_;
    const std::function<void(const JsonRecord&)>* visit_;
    std::array<JsonRecord, deepestJson> open_;
    std::size_t depth_ = 0;
    std::string key_;
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

void walkDocuments(JsonStream& stream, RecordBuilder& builder, Tally& tally) {
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseStopWhenDoneFlag |
                               rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                               rapidjson::kParseNanAndInfFlag;
    rapidjson::Reader reader;
    bool recovering = false; // The closing brackets of a broken document are no further fault.
    while (!stream.ended()) {
        const char next = stream.Peek();
        const std::uint64_t line = stream.line();
        if (next == '{' || next == '[') {
            if (!reader.Parse<flags>(stream, builder).IsError()) {
                continue;
            }
            builder.abandon();
            recovering = true;
            if (stream.ended()) {
                tally.markIncomplete("The JSON stops in the middle, so it is cut short.");
            } else {
                tally.notUnderstood(stream.line(), stream.skipLine());
            }
        } else if (std::string_view(" \t\r\n,\xEF\xBB\xBF\x1A").find(next) != std::string_view::npos ||
                   (recovering && (next == ']' || next == '}'))) {
            stream.Take();
            stream.valueEnded();
        } else if (const std::string text = stream.skipLine();
                   !text.starts_with("//") && !isCodeFence(text)) {
            tally.notUnderstood(line, text);
        }
    }
}

} // namespace

void JsonRecord::add(std::string_view key, std::string_view value) {
    constexpr std::size_t mostValues = 64;
    constexpr std::size_t longestValue = 4096;
    if (count_ == mostValues) {
        return;
    }
    if (count_ == keys_.size()) {
        keys_.emplace_back();
        values_.emplace_back();
    }
    keys_[count_] = key;
    values_[count_++] = value.substr(0, longestValue);
}

std::string_view JsonRecord::text(std::string_view key) const {
    const auto found = std::ranges::find(keys(), key);
    return found == keys().end() ? std::string_view() : values_[found - keys().begin()];
}

void walkJsonRecords(TextInput& input, Tally& tally, const std::function<void(const JsonRecord&)>& visit) {
    JsonStream stream(input);
    RecordBuilder builder(stream, visit);
    within([&] { return "line " + everyDigit(stream.line()); },
           [&] { walkDocuments(stream, builder, tally); });
}

} // namespace stoker::listing
