#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// Plain text for a terminal. Control characters in what is passed never reach the result.
namespace stoker {

/// Lines of at most 100 characters where the words allow. The first starts with `lead`; the rest are
/// indented as far.
std::string wrapped(std::string_view text, std::string_view lead = {});

/// Cells in aligned columns, one line a row however long, for tools such as grep.
std::string alignedColumns(const std::vector<std::vector<std::string>>& rows);

/// Cells in aligned columns, indented by two spaces.
class TextTable {
public:
    /// A heading that starts with ">" sets its column flush right. If all are empty, there is no heading.
    explicit TextTable(std::initializer_list<std::string_view> headings);

    void add(std::vector<std::string> cells);
    /// The last column wraps.
    [[nodiscard]] std::string text() const;

private:
    std::vector<bool> flushRight_;
    std::vector<std::vector<std::string>> rows_;
};

} // namespace stoker
