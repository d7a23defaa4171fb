#pragma once

#include "core/evaluation/load.h"
#include "core/providers/benchmarks/case.h"
#include "core/providers/benchmarks/case_workload.h"

#include <deque>

namespace stoker::benchmarks {

/// A case in the model's terms: where it ran, on what nodes, and with what work. Its parts point into each
/// other, so it stays where it was made.
class CaseSetup {
public:
    CaseSetup(const Benchmark& benchmark, const Catalog& catalog, Estimate estimate);
    CaseSetup(const CaseSetup&) = delete;
    CaseSetup(CaseSetup&&) = delete;
    CaseSetup& operator=(const CaseSetup&) = delete;
    CaseSetup& operator=(CaseSetup&&) = delete;
    ~CaseSetup() = default;

    [[nodiscard]] const Benchmark& benchmark() const { return *benchmark_; }
    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const Instance& node() const { return node_; }
    [[nodiscard]] const Workload& work() const { return work_; }

    /// The work as a load on the system that the case describes under `storage`, `origin` or `destination`.
    /// The set-up keeps that system.
    Result<Load> loadOn(const Values& described, Operation operation);

private:
    [[nodiscard]] Result<StorageSystem> systemOf(const Values& described, const Client* client) const;

    const Benchmark* benchmark_;
    std::optional<Catalog> ownCatalog_;
    Environment environment_;
    Instance node_;
    Workload work_;
    SizeHistogram stored_; ///< All that the system holds, of which the work reads a part.
    std::deque<StorageSystem> systems_;
};

/// Whether the case says that the storage has yet to fetch the files from its bucket.
bool isUntouched(const Values& described, const Values& data);

} // namespace stoker::benchmarks
