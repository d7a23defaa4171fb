#include "core/io/shell_lines.h"

#include "core/io/quoting.h"

#include <cstdint>
#include <vector>

namespace stoker::inline io {
namespace {

enum class Within : std::uint8_t { Command, SingleQuotes, DoubleQuotes, Comment };

/// Follows a script's quotes, comments and `$(…)`, one character at a time.
class Quoting {
public:
    void read(char next) {
        if (isEscaping_) {
            isEscaping_ = false;
            previous_ = 0;
            return;
        }
        if (closes(next)) {
            open_.pop_back();
        } else if (within() == Within::Command || within() == Within::DoubleQuotes) {
            open(next);
        }
        previous_ = next;
    }

    [[nodiscard]] Within within() const { return open_.empty() ? Within::Command : open_.back(); }
    [[nodiscard]] bool isEscaping() const { return isEscaping_; }

private:
    [[nodiscard]] bool closes(char next) const {
        constexpr std::string_view closers = ")'\"\n";
        return !open_.empty() && next == closers.at(static_cast<std::size_t>(within()));
    }

    void open(char next) {
        const bool isCommand = within() == Within::Command;
        isEscaping_ = next == '\\';
        if (next == '(' && (isCommand || previous_ == '$')) {
            open_.push_back(Within::Command);
        } else if (isCommand && (next == '\'' || next == '"')) {
            open_.push_back(next == '"' ? Within::DoubleQuotes : Within::SingleQuotes);
        } else if (isCommand && next == '#' && (previous_ == ' ' || previous_ == '\n')) {
            open_.push_back(Within::Comment);
        }
    }

    std::vector<Within> open_;
    char previous_ = '\n';
    bool isEscaping_ = false;
};

/// A place at which a line can end, and what must be put there.
struct Break {
    std::size_t at = 0;
    std::string_view text;
};

std::string_view breakInWord(Within within) {
    if (within == Within::Comment) {
        return "\n# ";
    }
    return within == Within::SingleQuotes ? "'\\\n'" : "\\\n";
}

std::string continuedLine(std::string_view line, std::size_t columns, Quoting& quoting) {
    constexpr std::size_t forTheBreak = 2;
    std::string text;
    std::size_t lineStart = 0;
    Break afterSpace;
    Break anywhere;
    for (const char next : line) {
        const bool continuesCharacter = (static_cast<unsigned char>(next) & 0xC0U) == 0x80U;
        if (!quoting.isEscaping() && !continuesCharacter) {
            anywhere = {text.size(), breakInWord(quoting.within())};
        }
        if (text.size() - lineStart + forTheBreak >= columns) {
            // A space early in the line would leave most of it empty.
            const Break& chosen = afterSpace.at > lineStart + columns / 4 ? afterSpace : anywhere;
            text.insert(chosen.at, chosen.text);
            lineStart = chosen.at + chosen.text.find('\n') + 1;
            anywhere.at += chosen.text.size();
        }
        const bool separates = next == ' ' && !quoting.isEscaping();
        quoting.read(next);
        text += next;
        if (separates && quoting.within() == Within::Command) {
            afterSpace = {text.size(), "\\\n    "};
        } else if (separates && quoting.within() == Within::Comment) {
            afterSpace = {text.size(), "\n# "};
        }
    }
    quoting.read('\n');
    return text;
}

} // namespace

std::string continuedInShell(std::string_view script, std::size_t columns) {
    std::string text;
    Quoting quoting;
    for (const std::string_view line : linesOf(script)) {
        if (quoting.within() == Within::Command && line.starts_with('#') && line.size() > 1 &&
            line[1] != ' ') {
            const std::string command = continuedLine(line.substr(1), columns - 1, quoting);
            for (const std::string_view part : linesOf(command)) {
                text.append("#").append(part).append("\n");
            }
        } else {
            text.append(continuedLine(line, columns, quoting)).append("\n");
        }
    }
    return text;
}

} // namespace stoker::inline io
