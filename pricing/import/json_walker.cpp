#include "pricing/import/json_walker.h"

#include "pricing/import/refusal.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <array>

namespace stoker {
namespace {

constexpr std::size_t deepestNesting = 32;

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static): RapidJSON's
// concepts
class PieceStream {
public:
    using Ch = char;

    explicit PieceStream(TextSource& source) : source_(&source) { refill(); }

    [[nodiscard]] char Peek() const { return *next_; }
    char Take() {
        const char taken = *next_;
        if (++next_ == end_) {
            refill();
        }
        return taken;
    }
    [[nodiscard]] std::size_t Tell() const { return 0; }

    // Required of every stream, but used only for parsing in place.
    char* PutBegin() { return nullptr; }
    void Put(char /*c*/) {}
    std::size_t PutEnd(const char* /*begin*/) { return 0; }

    [[nodiscard]] bool ended() const { return ended_; }
    std::size_t line() {
        line_ += std::count(counted_, next_, '\n');
        counted_ = next_;
        return line_;
    }

private:
    void refill() {
        line();
        std::string_view piece = source_->nextPiece();
        ended_ = piece.empty();
        if (ended_) {
            piece = {"\0", 1};
        }
        next_ = counted_ = std::to_address(piece.begin());
        end_ = std::to_address(piece.end());
    }

    TextSource* source_;
    const char* next_ = nullptr;
    const char* end_ = nullptr;
    const char* counted_ = nullptr;
    std::size_t line_ = 1;
    bool ended_ = false;
};

class PathTracker : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, PathTracker> {
public:
    PathTracker(const JsonVisitor& visitor, LineOf line) : visitor_(&visitor), line_(std::move(line)) {}

    bool Null() { return report({}); }
    bool Bool(bool truth) { return report(truth ? "true" : "false"); }
    bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        return report({text, length});
    }
    bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        if (skipped_ == 0) {
            keys_.at(depth_ - 1).assign(text, length);
        }
        return true;
    }
    bool StartObject() { return open(); }
    bool StartArray() { return open(); }
    bool EndObject(rapidjson::SizeType /*members*/) { return close(); }
    bool EndArray(rapidjson::SizeType /*elements*/) { return close(); }

private:
    [[nodiscard]] JsonPath path() const { return {keys_.data(), depth_}; }

    bool report(std::string_view text) {
        if (skipped_ == 0) {
            visitor_->value(path(), text, line_);
        }
        return true;
    }
    bool open() {
        if (depth_ + skipped_ == deepestNesting) {
            refuse(atLine(line_()), "The JSON is nested far deeper than any price file.",
                   "Check that it is the right file.");
        }
        if (skipped_ > 0 || !visitor_->enter(path(), line_)) {
            ++skipped_;
        } else {
            keys_.at(depth_++).clear();
        }
        return true;
    }
    bool close() {
        if (skipped_ > 0) {
            --skipped_;
        } else {
            --depth_;
            visitor_->leave(path());
        }
        return true;
    }

    const JsonVisitor* visitor_;
    LineOf line_;
    std::array<std::string, deepestNesting> keys_;
    std::size_t depth_ = 0;
    std::size_t skipped_ = 0; ///< How deep we are inside something that the visitor declined.
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

} // namespace

void walkJson(TextSource& source, const JsonVisitor& visitor) {
    PieceStream stream(source);
    PathTracker tracker(visitor, [&stream] { return stream.line(); });
    const rapidjson::ParseResult outcome =
        rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, tracker);
    if (outcome.IsError() && stream.ended()) {
        refuse(atLine(stream.line()), "The file ends in the middle of its JSON, so it is cut short.",
               "Download or copy it again.");
    }
    if (outcome.IsError() || !stream.ended()) {
        const auto code = outcome.IsError() ? outcome.Code() : rapidjson::kParseErrorDocumentRootNotSingular;
        refuse(atLine(stream.line()),
               std::string("This is not valid JSON. ") + rapidjson::GetParseError_En(code),
               "Correct it there, or fetch the file again.");
    }
}

} // namespace stoker
