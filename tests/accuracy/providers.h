#pragma once

#include "core/providers/benchmarks/accuracy.h"

namespace stoker::accuracy {

/// The published cases of Google Cloud, Azure and self-managed storage, each predicted without itself.
struct ProviderFit {
    std::vector<std::pair<std::string, benchmarks::Comparison>> leftOut; ///< With each one's source.
    std::vector<Fact> changed;                                           ///< As all cases together set them.

    /// Of one source, or of all.
    [[nodiscard]] benchmarks::Accuracy accuracy(std::string_view source = {}) const;
};

ProviderFit fitProviders(const Catalog& catalog);
std::string withProviderTable(std::string page, const ProviderFit& fit);

} // namespace stoker::accuracy
