#pragma once

#include "core/base/error.h"
#include "core/catalog/facts.h"
#include "core/catalog/instance.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stoker {

/// A kind of training job.
struct Profile {
    std::string id;    ///< "resnet50"
    std::string label; ///< "Image classification (ResNet-50)"
    Bytes sampleSize;
};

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

/// Everything known apart from prices.
struct Catalog {
    std::vector<Instance> instances;
    std::vector<Profile> profiles;
    std::vector<DatasetPreset> datasets;
    FactBook facts;

    [[nodiscard]] const Instance* instance(std::string_view type) const;
    [[nodiscard]] const Profile* profile(std::string_view id) const;
    /// Each accelerator that some instance carries, once.
    [[nodiscard]] std::vector<std::string> gpus() const;
};

/// The catalogue compiled into the program from resources/catalog/.
Result<Catalog> bundledCatalog();

} // namespace stoker
