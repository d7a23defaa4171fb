#pragma once

#include "core/deploy/bundle.h"

// What several targets need.
namespace stoker {

/// The blanks of the three targets that create AWS resources. Empty, after adding a gap, if there are none.
std::optional<Blanks> infrastructureBlanks(const DeployPlan& plan, Bundle& bundle);
/// Adds FOLDER/delete.sh, unless it would delete the data's home.
void addDeleteScript(const DeployPlan& plan, Bundle& bundle, std::string_view folder, std::string_view body);

/// Passes each stretch in double quotes that holds a variable, quotes included, through `rewrite`.
std::string rewriteStrings(std::string_view text,
                           const std::function<std::string(std::string_view)>& rewrite);
/// Whether such a string is one variable and nothing else.
bool isLoneVariable(std::string_view quoted);

/// Adds FOLDER/store.py, which the Python files of that folder import.
void addStoreModule(const DeployPlan& plan, Bundle& bundle, Stage stage, std::string_view folder);

/// How the job reads, for the loader and the benchmarks.
struct Reading {
    std::string_view kind; ///< "files", "records", "random", "webdataset" or "tfrecord".
    Bytes fileSize;        ///< The mean, of the shards if there are any.
    double samplesPerFile = 1;
    double inFlight = 1; ///< In each worker.
    Place place;         ///< Where the first epoch reads.
    ByteRate expected;   ///< Of each node in the first epoch.
};
Reading readingOf(const DeployPlan& plan);

} // namespace stoker
