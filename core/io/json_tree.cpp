#include "core/io/json_tree.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/io/json_walker.h"
#include "core/io/refusal.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace stoker::inline io {
namespace {

void dropUnfinishedElement(JsonNode& root) {
    JsonNode* node = &root;
    while (!node->children.empty() && !node->children.back().isWhole) {
        if (node->isArray) {
            node->children.pop_back();
            return;
        }
        node = &node->children.back();
    }
}

} // namespace

const JsonNode& JsonNode::operator[](std::string_view path) const {
    static const JsonNode absent{.isPresent = false};
    const JsonNode* node = this;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(path.size(), name.size() + 1));
        node = node->isArray && !node->children.empty() ? &node->children.front() : node;
        const auto found = std::ranges::find_if(
            node->children, [&](const JsonNode& each) { return equalIgnoringCase(each.key, name); });
        if (found == node->children.end()) {
            return absent;
        }
        node = &*found;
    }
    return *node;
}

JsonNode& JsonNode::put(std::string_view path) {
    JsonNode* node = this;
    for (const std::string_view name : splitAt(path, ".")) {
        const auto found = std::ranges::find(node->children, name, &JsonNode::key);
        node = found != node->children.end() ? &*found
                                             : &node->children.emplace_back(JsonNode{std::string(name)});
    }
    return *node;
}

std::optional<double> JsonNode::number() const {
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && stop == text.data() + text.size() && std::isfinite(value)
               ? std::optional(value)
               : std::nullopt;
}

bool JsonNode::isTrue() const {
    return equalIgnoringCase(text, "true");
}

void refuseLargeJson() {
    refuse("It is JSON of more than " + formatBytes(largestJson) + '.', "Export it in several parts.");
}

std::vector<JsonNode> readJsonTrees(TextInput& input) {
    JsonNode top;
    std::vector<JsonNode*> open{&top};
    std::size_t values = 0;
    Bytes size;
    const auto add = [&](JsonPath path, std::string_view text) -> JsonNode& {
        if (++values > mostJsonValues) {
            refuse("It has more than " + formatWhole(mostJsonValues) + " values.",
                   "Export it in several parts.");
        }
        size += units::byte * static_cast<double>(text.size() + (path.empty() ? 0 : path.back().size()));
        if (size > largestJson) {
            refuseLargeJson();
        }
        open.resize(path.size() + 1);
        return open.back()->children.emplace_back(
            JsonNode{path.empty() ? "" : path.back(), std::string(text)});
    };
    walkJsonDocuments(
        input,
        {.enter =
             [&](JsonPath path, std::size_t /*line*/, bool isArray) {
                 JsonNode& node = add(path, {});
                 node.isArray = isArray;
                 node.isWhole = false;
                 open.push_back(&node);
                 return true;
             },
         .value = [&](JsonPath path, std::size_t /*line*/, std::string_view text) { add(path, text); },
         .leave = [&](JsonPath path) { open.at(path.size() + 1)->isWhole = true; }},
        [](std::size_t /*line*/, std::string_view /*text*/) {});
    std::ranges::for_each(top.children, dropUnfinishedElement);
    // Such as a log line that starts with a bracket.
    std::erase_if(top.children, [](const JsonNode& each) { return !each.isWhole && each.children.empty(); });
    return std::move(top.children);
}

} // namespace stoker::inline io
