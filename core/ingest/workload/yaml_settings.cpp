#include "core/ingest/workload/yaml_settings.h"

#include "core/base/decoding.h"
#include "core/base/text.h"
#include "core/scenario/limits.h"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

namespace stoker {
namespace {

constexpr const char* wrongFileRemedy = "Check that it is the file you meant.";

std::string lineOf(const YAML::Mark& mark) {
    return mark.is_null() ? "" : fmt::format("line {}", mark.line + 1);
}

tl::unexpected<Error> tooDeep(const YAML::Mark& mark) {
    return badInput(lineOf(mark), fmt::format("The YAML is nested more than {} deep.", limits::nesting),
                    wrongFileRemedy);
}

/// yaml-cpp shares an aliased node, so a few lines can stand for billions of values, or for a cycle. The
/// budget and the depth bound the walk over them.
class Flattener {
public:
    Result<YamlSettings> flatten(const YAML::Node& root) {
        return addMapping(root, "", 1).map([&] { return std::move(settings_); });
    }

private:
    Result<> addMapping(const YAML::Node& mapping, const std::string& prefix, std::size_t depth) {
        if (depth > limits::nesting) {
            return tooDeep(mapping.Mark());
        }
        std::set<std::string> keys;
        for (const auto& member : mapping) {
            const std::string& key = member.first.Scalar();
            const YAML::Mark mark = member.first.Mark();
            if (auto paid = spend(prefix.size() + key.size(), mark); !paid) {
                return paid;
            }
            if (!keys.insert(key).second) {
                return badInput(lineOf(mark), fmt::format("The key {} is given twice.", inQuotes(key)),
                                "Remove one of the two.");
            }
            if (auto added = key == "<<" ? Result<>() : add(member.second, prefix + key, mark, depth);
                !added) {
                return added;
            }
        }
        // Merged keys come last, since a mapping's own take precedence.
        return keys.contains("<<") ? merge(mapping["<<"], prefix, depth + 1) : Result<>();
    }

    Result<> merge(const YAML::Node& merged, const std::string& prefix, std::size_t depth) {
        if (!merged.IsSequence()) {
            return addMerged(merged, prefix, depth);
        }
        for (const YAML::Node& each : merged) {
            if (auto added = addMerged(each, prefix, depth); !added) {
                return added;
            }
        }
        return {};
    }

    Result<> addMerged(const YAML::Node& merged, const std::string& prefix, std::size_t depth) {
        if (!merged.IsMap()) {
            return badInput(lineOf(merged.Mark()), "Only a mapping can be merged.",
                            "Write it like <<: *name.");
        }
        return spend(0, merged.Mark()).and_then([&] { return addMapping(merged, prefix, depth); });
    }

    Result<> add(const YAML::Node& node, const std::string& path, const YAML::Mark& mark, std::size_t depth) {
        if (node.IsMap()) {
            return addMapping(node, path + ".", depth + 1);
        }
        if (node.IsNull()) {
            return {};
        }
        YamlSetting setting{.line = mark.line + 1};
        if (node.IsScalar()) {
            setting.text = node.Scalar();
        }
        for (const YAML::Node& item : node) {
            if (auto paid = spend(item.Scalar().size(), mark); !paid) {
                return paid;
            }
            setting.items.push_back(item.Scalar());
        }
        settings_.emplace(path, std::move(setting));
        return spend(node.Scalar().size(), mark);
    }

    Result<> spend(std::size_t characters, const YAML::Mark& mark) {
        constexpr std::size_t forEachValue = 40;
        constexpr std::size_t budget = 4'000'000;
        spent_ += forEachValue + characters;
        if (spent_ > budget) {
            return badInput(lineOf(mark), "With its aliases written out, the YAML is far too large.",
                            wrongFileRemedy);
        }
        return {};
    }

    YamlSettings settings_;
    std::size_t spent_ = 0;
};

/// yaml-cpp would read the first document and pass over the rest.
bool holdsSeveralDocuments(std::string_view text) {
    bool begun = false;
    bool ended = false;
    for (const std::string_view line : splitAt(text, "\r\n")) {
        if (line.starts_with("---") || line == "...") {
            ended = begun;
        } else if (!line.starts_with('#') && !line.starts_with('%')) {
            if (ended) {
                return true;
            }
            begun = true;
        }
    }
    return false;
}

/// yaml-cpp's own words for the commonest slips are "unknown token" and "illegal map value".
tl::unexpected<Error> syntaxFault(std::string_view text, const YAML::Exception& problem) {
    for (int line = 0; line < problem.mark.line && !text.empty(); ++line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    if (text.starts_with("```")) {
        return badInput(lineOf(problem.mark), "A Markdown code fence was copied along.",
                        "Remove the lines with ```.");
    }
    if (text.find('\t') < text.find_first_not_of(" \t")) {
        return badInput(lineOf(problem.mark), "YAML does not allow a tab to indent.", "Indent with spaces.");
    }
    return badInput(lineOf(problem.mark), fmt::format("This is not valid YAML: {}.", printable(problem.msg)),
                    "Check the indentation, and look for a missing colon, bracket or quotation mark.");
}

/// Copying from a web page brings no-break spaces, and yaml-cpp takes no lone carriage return for a line's
/// end.
std::string withPlainSpacing(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const bool noBreak = text.starts_with("\u00A0");
        const bool loneReturn = text.starts_with('\r') && !text.starts_with("\r\n");
        plain += noBreak ? ' ' : text.front();
        plain.back() = loneReturn ? '\n' : plain.back();
        text.remove_prefix(noBreak ? 2 : 1);
    }
    return plain;
}

} // namespace

Result<YamlSettings> readYamlSettings(std::string_view bytes) {
    const std::string text = withPlainSpacing(decodedAsUtf8(bytes));
    if (text.find('\0') != std::string::npos) {
        return badInput({}, "This is not a text file.", wrongFileRemedy);
    }
    if (trimmed(text).empty()) {
        return badInput({}, "The file is empty.", wrongFileRemedy);
    }
    if (holdsSeveralDocuments(text)) {
        return badInput({}, "The file holds several YAML documents.", "Keep one workload to a file.");
    }
    try {
        const YAML::Node root = YAML::Load(text);
        return root.IsMap() ? Flattener().flatten(root) : YamlSettings();
    } catch (const YAML::DeepRecursion& problem) {
        return tooDeep(problem.mark);
    } catch (const YAML::Exception& problem) {
        return syntaxFault(text, problem);
    }
}

} // namespace stoker
