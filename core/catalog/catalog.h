#pragma once

#include "core/base/error.h"
#include "core/catalog/facts.h"
#include "core/catalog/instance.h"
#include "core/catalog/profile.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stoker {

/// A well-known dataset that fills in the dataset's inputs.
struct DatasetPreset {
    std::string name;
    Bytes size;
    std::optional<double> files;
    std::optional<Bytes> meanFileSize;
    std::optional<Bytes> fileSizeStdev;
    std::optional<Bytes> sampleSize;
    std::string note;
    Provenance provenance;
};

/// Everything known apart from prices. Names are found whatever their case.
struct Catalog {
    std::vector<Instance> instances;
    std::vector<Accelerator> accelerators;
    std::vector<Profile> profiles;
    std::vector<DatasetPreset> datasets;
    FactBook facts;

    [[nodiscard]] const Instance* instance(std::string_view type) const;
    [[nodiscard]] const Accelerator* accelerator(std::string_view name) const;
    [[nodiscard]] const Profile* profile(std::string_view id) const;
    /// Each accelerator that some instance carries, once.
    [[nodiscard]] std::vector<std::string> gpus() const;
};

/// The catalogue compiled into the program from resources/catalog/.
Result<Catalog> bundledCatalog();

/// Reads instance types in the format of resources/catalog/instances.json.
Result<std::vector<Instance>> readInstances(std::string_view json);

} // namespace stoker
