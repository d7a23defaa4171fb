#include "core/what_if/sweep.h"

#include "core/scenario/inputs/entering.h"
#include "core/training/search/sized_systems.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace stoker::what_if {
namespace {

Result<> checkAxes(std::span<const Axis> axes) {
    if (axes.empty() || axes.size() > 2) {
        return badInput("--vary", fmt::format("{} inputs cannot be swept together.", axes.size()),
                        "Vary one or two.");
    }
    const std::string_view first = axes.front().input->key;
    const std::string_view last = axes.back().input->key;
    if (axes.size() == 2 && (first == last || areRivals(first, last))) {
        return badInput(std::string(last), fmt::format("This sets the same thing as {}.", first),
                        "Vary two different inputs.");
    }
    return {};
}

/// Every eighth row and column comes before every fourth, and so on.
std::vector<std::size_t> coarseToFine(std::size_t cells, std::size_t columns) {
    std::vector<std::size_t> order(cells);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t cell) {
        return std::countr_zero((cell / columns) | (cell % columns));
    });
    return order;
}

} // namespace

std::vector<Variation> Sweep::variationsAt(std::size_t cell) const {
    std::vector<Variation> variations(axes.size());
    for (std::size_t index = axes.size(); index-- > 0;) {
        const Axis& axis = axes[index];
        variations[index] = {axis.input, axis.values[cell % axis.values.size()]};
        cell /= axis.values.size();
    }
    return variations;
}

Result<Sweep> sweep(const Baseline& baseline, std::vector<Axis> axes, const Parallelism& parallelism,
                    const CellListener& listener) {
    if (const auto checked = checkAxes(axes); !checked) {
        return failure(checked);
    }
    const bool isMap = axes.size() == 2;
    const std::size_t columns = axes.back().values.size();
    Sweep swept{.axes = std::move(axes)};
    swept.cells.resize(isMap ? swept.axes.front().values.size() * columns : columns);
    const std::vector<std::size_t> order = coarseToFine(swept.cells.size(), columns);
    training::SizingMemory memory;
    forEachIndex(
        order.size(), parallelism,
        [&](std::size_t index) {
            swept.cells[order[index]] = baseline.quickAdviceWith(
                swept.variationsAt(order[index]),
                isMap ? training::Interest::Leader : training::Interest::Field, &memory);
        },
        [&](std::size_t index) {
            if (listener) {
                listener(order[index], swept.cells[order[index]]);
            }
        });
    return swept;
}

} // namespace stoker::what_if
