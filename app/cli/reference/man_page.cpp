#include "app/cli/reference/outline.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace stoker::cli {
namespace {

constexpr std::string_view manPageFrame = R"(.TH STOKER\-CLI 1 "" "Stoker {version}" "User Commands"
.nh
.ad l
.SH NAME
stoker\-cli \- storage advisor for GPU training and serving
.SH SYNOPSIS
\fBstoker\-cli\fR \fICOMMAND\fR [\fIARGUMENT\fR...]
.SH DESCRIPTION
{description}
Results go to standard output; messages and progress to standard error.
Every command takes \fB\-\-help\fR.
.SH COMMANDS
{commands}.SH EXIT STATUS
.TP
0
Done, perhaps with warnings.
.TP
1
Nothing meets the goal; the results are still printed.
.TP
2
Bad input or usage.
.TP
3
Reading or writing failed.
.SH ENVIRONMENT
.TP
.B STOKER_DATA_DIR
The folder of the price database, in place of \fI~/.local/share/stoker\fR.
.TP
.B STOKER_SITE_DIR
The folder in which to look for \fIsite.stokerpack\fR.
.SH SEE ALSO
\fBstoker\fR(1), and the manual in \fIshare/doc/stoker\fR under the installation's prefix.)";

std::string roff(std::string_view text) {
    // A line that starts with a point or an apostrophe would be a request.
    std::string escaped = text.find_first_of(".'") == 0 ? "\\&" : "";
    for (const char c : text) {
        if (c == '\\') {
            escaped += "\\e";
        } else {
            escaped.append(c == '-' ? "\\" : "").push_back(c);
        }
    }
    return escaped;
}

std::string parameterSyntax(const ParameterOutline& parameter, std::string_view betweenNames) {
    if (!parameter.isOption()) {
        return fmt::format("\\fI{}\\fR", roff(parameter.names));
    }
    const std::string names = roff(fmt::format("{}", fmt::join(splitAt(parameter.names, ","), betweenNames)));
    const std::string value = parameter.choices.empty()
                                  ? "\\fIVALUE\\fR"
                                  : roff(fmt::format("{}", fmt::join(parameter.choices, "|")));
    return fmt::format("\\fB{}\\fR{}", names, parameter.takesValue ? " " + value : "");
}

std::string commandSections(const CommandOutline& command, const std::string& words) {
    std::string text;
    for (const CommandOutline& each : command.subcommands) {
        text += commandSections(each, words + " " + each.name);
    }
    if (!command.subcommands.empty()) {
        return text;
    }
    std::string synopsis = fmt::format("\\fB{}\\fR", roff(words));
    for (const ParameterOutline& parameter : command.parameters) {
        const std::string syntax = parameterSyntax(parameter, "|");
        synopsis += parameter.required ? " " + syntax : " [" + syntax + "]";
        synopsis += parameter.repeated ? "..." : "";
        text += fmt::format(".TP\n{}\n{}{}.\n", parameterSyntax(parameter, ", "), roff(parameter.help),
                            parameter.fallback.empty() ? "" : " (default: " + roff(parameter.fallback) + ")");
    }
    return fmt::format(".SS {}\n{}\n.PP\n{}.\n{}", roff(words.substr(words.find(' ') + 1)), synopsis,
                       roff(command.help), text);
}

} // namespace

std::string manPage(const CommandOutline& program) {
    return fmt::format(manPageFrame, fmt::arg("version", STOKER_VERSION),
                       fmt::arg("description", roff(program.help)),
                       fmt::arg("commands", commandSections(program, program.name)));
}

} // namespace stoker::cli
