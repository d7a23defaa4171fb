#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace stoker {

/// What fills a template: texts and lists by name. Empty text counts as false.
class Blanks {
public:
    Blanks& set(std::string_view name, std::string_view text);
    /// Rounded to a whole number, without separators.
    Blanks& count(std::string_view name, double number);
    Blanks& flag(std::string_view name, bool on);
    /// A new last item of the list, valid until the next is added.
    Blanks& add(std::string_view list);

    [[nodiscard]] const std::string* text(std::string_view name) const;
    [[nodiscard]] const std::vector<Blanks>* list(std::string_view name) const;
    [[nodiscard]] bool holds(std::string_view name) const;

private:
    std::map<std::string, std::string, std::less<>> texts_;
    std::map<std::string, std::vector<Blanks>, std::less<>> lists_;
};

/// `{{name}}` stands for a text, and `{{,}}` for a comma after all but a list's last item. Whole lines steer:
///
///     %if a && !b || c=text    %elif ...    %else    %each list    %end    %include path
///
/// An unknown name is false in a condition; anywhere else it is a bug and throws.
std::string fillText(std::string_view text, const Blanks& blanks);
/// The same for a file under resources/templates/.
std::string fillTemplate(std::string_view path, const Blanks& blanks);

} // namespace stoker
