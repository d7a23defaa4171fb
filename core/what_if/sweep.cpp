#include "core/what_if/sweep.h"

#include "core/scenario/inputs/entering.h"
#include "core/training/search/sized_systems.h"

#include <fmt/format.h>

#include <bit>
#include <map>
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

bool decidesSizes(std::string_view key) {
    return key != "training.epochs" && !key.starts_with("usage.") && !key.starts_with("goal.");
}

/// The cells of a row or a column that can share their sizing go to one thread. Sharing it between threads
/// would be no faster than one thread alone, because their cores' caches would get in each other's way.
std::vector<std::vector<std::size_t>> cellsOfEachThread(const Sweep& swept, unsigned threads) {
    const std::size_t columns = swept.axes.back().values.size();
    const bool byRow = swept.axes.size() == 2 && decidesSizes(swept.axes.front().input->key);
    std::map<std::size_t, std::size_t> threadOfLine;
    std::vector<std::vector<std::size_t>> cells(std::clamp<std::size_t>(threads, 1, swept.cells.size()));
    for (const std::size_t cell : coarseToFine(swept.cells.size(), columns)) {
        const std::size_t nextThread = threadOfLine.size() % cells.size();
        cells[threadOfLine.try_emplace(byRow ? cell / columns : cell % columns, nextThread).first->second]
            .push_back(cell);
    }
    return cells;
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
    const auto batches = cellsOfEachThread(swept, parallelism.threads);
    std::vector memories(batches.size(), training::SizingMemory(batches.size()));
    forEachInBatches(
        batches, parallelism,
        [&](std::size_t batch, std::size_t cell) {
            swept.cells[cell] = baseline.quickAdviceWith(
                swept.variationsAt(cell), isMap ? training::Interest::Leader : training::Interest::Field,
                &memories[batch]);
        },
        [&](std::size_t cell) {
            if (listener) {
                listener(cell, swept.cells[cell]);
            }
        });
    return swept;
}

} // namespace stoker::what_if
