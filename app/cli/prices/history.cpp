#include "app/cli/output.h"
#include "app/cli/prices/prices.h"
#include "app/cli/prices/review.h"
#include "core/base/text_table.h"

namespace stoker {
namespace {

struct HistoryArguments {
    std::string from;
    std::string to;
    std::string scenario;
};

Result<> listVersions(PriceStore& store) {
    return store.versions().map([](const std::vector<VersionEntry>& versions) {
        std::vector<std::vector<std::string>> rows{{"", "Version", "Made", "By", "From"}};
        for (const VersionEntry& each : versions) {
            rows.push_back({each.inForce ? "in force" : "", each.name, each.created.when, each.created.who,
                            each.origin});
        }
        printResult(alignedColumns(rows));
    });
}

Result<> listAuditTrail(PriceStore& store) {
    return store.auditTrail().map([](const std::vector<AuditEntry>& trail) {
        std::vector<std::vector<std::string>> rows{{"When", "Who", "Action", "Put in force", "From"}};
        for (const AuditEntry& each : trail) {
            rows.push_back({each.stamp.when, each.stamp.who, each.action, each.version, each.origin});
        }
        printResult(alignedColumns(rows));
    });
}

/// An empty name stands for the version in force.
Result<> printDifferences(const HistoryArguments& arguments, PriceStore& store) {
    const auto named = [&](const std::string& name) {
        return name.empty() ? store.current() : store.version(name);
    };
    return named(arguments.from).and_then([&](PriceVersion&& before) {
        return named(arguments.to).and_then([&](PriceVersion&& after) {
            return printPreview(previewBetween(std::move(before), std::move(after)), arguments.scenario);
        });
    });
}

Result<> rollBackTo(const HistoryArguments& arguments, PriceStore& store) {
    const Result<std::string> name = arguments.to.empty() ? store.previous() : arguments.to;
    return name.and_then([&](const std::string& target) {
        return printDifferences({.to = target, .scenario = arguments.scenario}, store)
            .and_then([&] { return store.rollBack(target, Stamp::now()); })
            .map([&] { printNote("Version " + target + " is now in force."); });
    });
}

} // namespace

void addPricesHistory(Command prices) {
    prices.subcommand("versions", "List the stored versions").run([] { return withStore(listVersions); });
    prices.subcommand("log", "Print the audit trail").run([] { return withStore(listAuditTrail); });

    const auto arguments = std::make_shared<HistoryArguments>();
    Command diff = prices.subcommand("diff", "Compare two versions");
    diff.required("FROM", arguments->from, "A version")
        .optional("TO", arguments->to, "Another; by default the one in force");
    addScenarioOption(diff, arguments->scenario);
    diff.run([arguments] {
        return withStore([&](PriceStore& store) { return printDifferences(*arguments, store); });
    });

    Command rollback = prices.subcommand("rollback", "Put another version in force; none is ever deleted");
    rollback.optional("VERSION", arguments->to, "By default the one before the last change");
    addScenarioOption(rollback, arguments->scenario);
    rollback.run(
        [arguments] { return withStore([&](PriceStore& store) { return rollBackTo(*arguments, store); }); });
}

} // namespace stoker
