#include "app/cli/command.h"

#include "app/cli/output.h"
#include "app/cli/reference/outline.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace stoker::cli {
namespace {

/// The subcommand that parsing reached, and the words that lead to it.
std::pair<const CLI::App*, std::string> commandReached(const CLI::App& program) {
    const CLI::App* command = &program;
    std::string words = program.get_name();
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        words += " " + command->get_name();
    }
    return {command, words};
}

ExitStatus reportUsageError(const CLI::App& program, const CLI::ParseError& error) {
    const auto [command, words] = commandReached(program);
    const std::vector<std::string> unknown = command->remaining();
    const std::string message = unknown.empty() ? std::string(error.what()) + "."
                                                : "\"" + unknown.front() + "\" is not understood here.";
    return printError({.message = message, .remedy = "See `" + words + " --help`."});
}

} // namespace

Command Command::subcommand(const std::string& name, const std::string& help) {
    app_->require_subcommand(1);
    outline_->subcommands.push_back({.name = name, .help = help});
    return {*app_->add_subcommand(name, help)->require_subcommand(0), outline_->subcommands.back(), *status_};
}

Command& Command::required(const std::string& name, std::string& target, const std::string& help) {
    app_->add_option(name, target, help)->required();
    outline_->parameters.push_back({.names = name, .help = help, .required = true});
    return *this;
}

Command& Command::optional(const std::string& name, std::string& target, const std::string& help) {
    app_->add_option(name, target, help)->capture_default_str();
    outline_->parameters.push_back({.names = name, .help = help, .fallback = target});
    return *this;
}

Command& Command::repeated(const std::string& name, std::vector<std::string>& target,
                           const std::string& help) {
    app_->add_option(name, target, help)->allow_extra_args(!name.starts_with('-'));
    outline_->parameters.push_back({.names = name, .help = help, .repeated = true});
    return *this;
}

Command& Command::choice(const std::string& name, std::string& target,
                         const std::vector<std::string>& choices, const std::string& help) {
    target = choices.front();
    app_->add_option(name, target, help)->check(CLI::IsMember(choices))->capture_default_str();
    outline_->parameters.push_back({.names = name, .help = help, .fallback = target, .choices = choices});
    return *this;
}

Command& Command::flag(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
    outline_->parameters.push_back({.names = name, .help = help, .takesValue = false});
    return *this;
}

void Command::run(std::function<Result<ExitStatus>()> action) {
    app_->callback([status = status_, action = std::move(action)] {
        const Result<ExitStatus> outcome = action();
        *status = outcome ? *outcome : printError(outcome.error());
    });
}

ExitStatus runCommandLine(std::vector<std::string> arguments, const std::function<void(Command)>& declare) {
    CommandOutline outline{
        .name = "stoker-cli",
        .help = "Plans and audits the storage behind GPUs: for a job, a cluster or a served model."};
    CLI::App program(outline.help, outline.name);
    program.set_version_flag("--version", "stoker-cli " STOKER_VERSION);
    // These end parsing as --version does, so that no subcommand is asked for.
    program.add_flag_callback(
        "--man-page", [&] { throw CLI::CallForVersion(manPage(outline), 0); },
        "Print the manual page and exit");
    program.add_flag_callback(
        "--bash-completion", [&] { throw CLI::CallForVersion(bashCompletion(outline), 0); },
        "Print the completion script for bash and exit");
    ExitStatus status = ExitStatus::Done;
    declare(Command(program, outline, status));
    std::ranges::reverse(arguments); // CLI11 takes them from the back.
    try {
        program.parse(arguments);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        program.exit(request, text);
        printResult(text.str());
    } catch (const CLI::ParseError& error) {
        status = reportUsageError(program, error);
    } catch (const std::bad_alloc&) {
        status = printError(ioFailure({}, "There is not enough memory for this input.",
                                      "Give it in several parts, or allow more memory.")
                                .value());
    }
    const Result<> written = flushResults();
    return written ? status : printError(written.error());
}

} // namespace stoker::cli
