#include "core/platform/option/words.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/platform/forecast/preparing.h"
#include "core/platform/option/sentence.h"
#include "core/storage/service.h"
#include "core/training/simulation/caching.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::platform {
namespace {

constexpr std::string_view titleSeparator = " · ";

class SystemDescriber {
public:
    SystemDescriber(const Workload& workload, const Forecast& forecast, const Option& option,
                    std::size_t place)
        : workload_(&workload), design_(forecast.design), option_(&option),
          system_(&forecast.design->systems[place]), sizes_(&forecast.systems[place]) {
        for (const SystemMonth& month : sizes_->months) {
            first_ = first_ == nullptr && month.store ? &month : first_;
            last_ = month.store ? &month : last_;
        }
        for (const Item item : system_->holds) {
            const bool isRead = workload.isDataset(item) && !workload.datasets[item].jobs.empty();
            (isRead ? read_ : kept_).push_back(item);
        }
    }

    /// It may hold only what arrives after the plan's end.
    [[nodiscard]] bool exists() const { return first_ != nullptr; }
    [[nodiscard]] bool isRead() const { return !read_.empty(); }

    [[nodiscard]] SystemPlan plan() const {
        return {.id = system_->id(),
                .service = system_->access.storage.service,
                .kind = kind(),
                .traits = first_->store->traits,
                .existing = sizes_->existing != nullptr ? std::optional(*sizes_->existing) : std::nullopt,
                .isBackedUp = first_->isBackedUp,
                .tiers = tiers()};
    }

    /// "Lustre + NVMe"
    [[nodiscard]] std::string approach() const {
        return fmt::format("{}{}{}", shortName(), packs() ? " with shards" : "",
                           training::usesDisks(system_->access) ? " + NVMe" : "");
    }

    [[nodiscard]] Use use() const {
        Use use{.place = fmt::format(
                    "{}{}", sizes_->existing != nullptr && !design_->current ? "today's " : "", kind()),
                .isBuckets = system_->isBuckets(),
                .name = system_->isBuckets() ? shortName() : approach(),
                .holds = system_->holds,
                .read = read_};
        std::ranges::copy_if(kept_, std::back_inserter(use.kept), [&](Item item) {
            return !workload_->isDataset(item) || !system_->hasOriginalOf(item);
        });
        for (const Item item : read_) {
            for (const auto& [list, applies] :
                 {std::pair(&use.packed, design_->packs(*workload_, item) && !design_->current),
                  std::pair(&use.inPart, holdsHotShareOf(item)),
                  std::pair(&use.throughNvme, training::usesDisks(system_->access))}) {
                if (applies) {
                    list->push_back(item);
                }
            }
        }
        return use;
    }

private:
    [[nodiscard]] std::string shortName() const {
        const StorageSystem& store = *first_->store;
        const std::string_view own = store.traits.goesByOwnName ? store.settings.text("name") : "";
        return std::string(own.empty() ? store.traits.shortName : own);
    }
    [[nodiscard]] std::string kind() const {
        const std::string title = first_->store->service->title(*first_->store);
        return system_->isBuckets() ? shortName() : title.substr(0, title.find(titleSeparator));
    }
    [[nodiscard]] bool packs() const {
        return std::ranges::any_of(read_, [&](Item item) { return design_->packs(*workload_, item); });
    }
    [[nodiscard]] bool holdsHotShareOf(Item item) const {
        return !system_->whole && workload_->datasets[item].hotShare < 1 && !system_->hasOriginalOf(item);
    }
    [[nodiscard]] bool holdsHotShare() const {
        return std::ranges::any_of(read_, [&](Item item) { return holdsHotShareOf(item); });
    }

    [[nodiscard]] std::string sizeText() const {
        const auto sizeIn = [](const SystemMonth& month) {
            const auto capacity = month.store->settings.get<Bytes>("capacity");
            return capacity ? formatGiB(*capacity) : formatBytes(month.used());
        };
        const std::string first = sizeIn(*first_);
        const std::string last = sizeIn(*last_);
        const std::size_t unit = first.find(' ');
        return first == last
                   ? first
                   : fmt::format("{} to {}",
                                 last.ends_with(first.substr(unit)) ? first.substr(0, unit) : first, last);
    }

    void addOriginalsTier(std::vector<Tier>& tiers) const {
        const auto copied =
            std::ranges::find_if(read_, [&](Item item) { return !system_->hasOriginalOf(item); });
        if (copied != read_.end()) {
            const Service& home = design_->originOf(*copied)->service();
            tiers.push_back({"Originals", std::string(home.id()), std::string(home.name()),
                             namesOf(*workload_, read_), holdsHotShare() ? "hot share" : "all of it",
                             packs() ? "as shards" : ""});
        }
    }

    [[nodiscard]] Tier usersTier() const {
        std::vector<std::string> users;
        const bool takesSaves = system_->has(workload_->checkpointsItem());
        for (const PlannedJob& job : workload_->jobs) {
            if (system_->has(job.dataset) || (takesSaves && job.job.checkpoints)) {
                users.push_back(job.id);
            }
        }
        if (users.empty()) {
            return {"People", "loader", pluralised(workload_->homes->users, "user"),
                    first_->isBackedUp ? "with backups" : "no backups"};
        }
        return {"GPUs", "gpu", pluralised(static_cast<double>(users.size()), "job"), someOf(users)};
    }

    [[nodiscard]] std::vector<Tier> tiers() const {
        std::vector<Tier> tiers;
        if (system_->holds.empty()) {
            return tiers;
        }
        addOriginalsTier(tiers);
        const bool hasBoth = tiers.empty() && packs();
        tiers.push_back({sentenceCase(namesOf(*workload_, system_->holds)), system_->access.storage.service,
                         kind(), sizeText() + (hasBoth ? ", shards included" : "")});
        if (!isRead() && std::ranges::all_of(kept_, [&](Item item) { return workload_->isDataset(item); })) {
            return tiers;
        }
        double peak = 0;
        for (const MonthFigures& month : option_->months) {
            const SystemFigures* figures = month.system(system_->id());
            peak = std::max(peak, figures != nullptr ? figures->peakUtilization : 0);
        }
        tiers.back().flow = "at its peak";
        constexpr double little = 0.01;
        tiers.back().flowDetail =
            (peak < little ? "under " : "") + formatPercent(std::max(peak, little)) + " of limit";
        if (isRead() && training::usesDisks(system_->access)) {
            tiers.push_back({"Per node", "nvme", "NVMe",
                             system_->access.cache == Cache::NvmeCopy ? "a copy for each run" : "a cache",
                             "reads"});
        }
        tiers.push_back(usersTier());
        return tiers;
    }

    const Workload* workload_;
    const Design* design_;
    const Option* option_;
    const DesignedSystem* system_;
    const SystemSizes* sizes_;
    const SystemMonth* first_ = nullptr;
    const SystemMonth* last_ = nullptr;
    std::vector<Item> read_;
    std::vector<Item> kept_; ///< The rest of what it holds.
};

} // namespace

std::string sizedKindOf(const SystemFigures& system) {
    const std::size_t end = system.title.find(titleSeparator);
    return end == std::string::npos ? system.title
                                    : fmt::format("{} ({})", system.title.substr(0, end),
                                                  replaced(system.title.substr(end + titleSeparator.size()),
                                                           {titleSeparator}, ", "));
}

std::string ratingOf(const SystemFigures& system) {
    const std::string lines = replaced(system.title, {titleSeparator}, "\n");
    std::vector<std::string_view> parts = splitAt(lines, "\n");
    parts.erase(parts.begin());
    std::erase(parts, formatGiB(system.capacity));
    return fmt::format("{}", fmt::join(parts, ", "));
}

void addSystemsAndNames(const Forecaster& forecaster, const Forecast& forecast, Option& option) {
    const Workload& workload = forecaster.workload();
    std::vector<SystemDescriber> systems;
    for (std::size_t place = 0; place < forecast.systems.size(); ++place) {
        if (const SystemDescriber system(workload, forecast, option, place); system.exists()) {
            SystemPlan& plan = option.systems.emplace_back(systems.emplace_back(system).plan());
            std::ranges::copy_if(
                forecast.design->systems[place].holds, std::back_inserter(plan.loadedToday), [&](Item item) {
                    return workload.isDataset(item) && workload.datasets[item].months.first == 1 &&
                           isLoadedToday(forecaster, forecast, item);
                });
        }
    }
    std::ranges::stable_partition(systems, &SystemDescriber::isRead);
    std::vector<Use> uses;
    std::vector<std::string> approaches;
    for (const SystemDescriber& system : systems) {
        uses.push_back(system.use());
        if ((system.isRead() || approaches.empty()) &&
            std::ranges::count(approaches, system.approach()) == 0) {
            approaches.push_back(system.approach());
        }
    }

    option.service = systems.front().plan().service;
    option.name = nameFrom(workload, uses);
    option.shortName = someOf(approaches);
    option.sentence = sentenceFrom(workload, *forecast.design, uses);
}

} // namespace stoker::platform
