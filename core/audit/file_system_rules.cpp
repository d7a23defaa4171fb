#include "core/audit/file_system_rules.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::audit {
namespace {

std::optional<Money> savingBetween(const Sized& before, const Sized& after) {
    return before.perMonth() && after.perMonth() ? std::optional(*before.perMonth() - *after.perMonth())
                                                 : std::nullopt;
}

std::string plainTitleOf(const Sized& sized) {
    return replaced(sized.title, {" · "}, ", ");
}

std::string todaySentence(const Sized& now) {
    return fmt::format("Today it is {}.", plainTitleOf(now));
}

std::string daysText(Duration time) {
    return time < 2 * units::day ? formatDuration(time) : pluralised(std::round(time / units::day), "day");
}

std::string peakSentence(const Traffic& traffic, const Sized& now, const Sized& then) {
    return fmt::format(
        "Over {}, its busiest {} moved {}, which is {} of its limit and would be {} of the new one.",
        daysText(traffic.span()), traffic.period == units::minute ? "minute" : formatDuration(traffic.period),
        formatRate(traffic.peak()), formatPercent(now.peakLoadOf(traffic)),
        formatPercent(then.peakLoadOf(traffic)));
}

class FileSystemJudge {
public:
    FileSystemJudge(const Resource& resource, Sized present, const Estate& estate, const Basis& basis,
                    const CloudAudit& cloud, Verdicts& verdicts)
        : resource_(&resource), use_(&resource.use), estate_(&estate), basis_(&basis), cloud_(&cloud),
          verdicts_(&verdicts), facts_(basis.facts()), model_(resource, basis), now_(std::move(present)) {}

    void judge() {
        if (deleteIfUnused()) {
            return;
        }
        keepACopy();
        growIfFull();
        if (!use_->finest) {
            ask("No metric shows its traffic, so it may be idle, too fast or too slow.");
        } else if (!speedUpIfAtItsLimit()) {
            slowDownIfTooFast();
            shrinkIfEmpty();
        }
        moveToTheGpus();
    }

private:
    void ask(std::string text) const { verdicts_->unknowns.push_back({resource_->id, std::move(text)}); }

    Recommendation& add(Recommendation recommendation) const {
        recommendation.resource = resource_->id;
        recommendation.sources.insert(resource_->sources.begin(), resource_->sources.end());
        return verdicts_->recommendations.emplace_back(std::move(recommendation));
    }

    /// In place if the service allows that, and otherwise by a copy. `beside` is an instance whose zone it
    /// moves to.
    [[nodiscard]] Recommendation changeTo(const Sized& next, const Resource* beside = nullptr) const {
        Recommendation change{.storage = Storage{resource_->service, next.settings},
                              .monthSaving = savingBetween(now_, next)};
        if (const auto inPlace =
                beside == nullptr ? changeInPlace(now_.rules, now_.settings, next.settings) : std::nullopt) {
            change.downtime = inPlace->downtime;
            change.workHours = facts_.number("work.change_hours");
            change.commands = cloud_->commandsToChange(*resource_, now_.settings, next.settings);
            // Both sizes are billed while it shrinks.
            if (next.capacity() < now_.capacity() && next.standing) {
                change.once = *next.standing * (inPlace->duration / units::month);
            }
            return change;
        }
        const auto data = resource_->used ? resource_->used : resource_->capacity;
        const auto [time, cost] = model_.copying(now_, next, data.value_or(Bytes{}));
        change.change = ChangeSort::Migrate;
        change.once = data ? cost : std::nullopt;
        change.downtime = facts_.time("staging.migration_downtime");
        change.workHours = facts_.number("work.migration_hours");
        change.commands = cloud_->commandsToMove(*resource_, next.settings, beside);
        if (data) {
            change.evidence.push_back(
                fmt::format("Copying {} takes about {}.", formatBytes(*data), formatDuration(time)));
        }
        return change;
    }

    Recommendation& take(const Sized& next, std::string code, std::string text,
                         std::vector<std::string> evidence) {
        Recommendation change = changeTo(next);
        change.code = std::move(code);
        change.text = std::move(text);
        change.evidence.insert(change.evidence.begin(), evidence.begin(), evidence.end());
        now_ = next;
        return add(std::move(change));
    }

    [[nodiscard]] std::string idleEvidence() const {
        if (resource_->state == Resource::State::Unattached) {
            return "Nothing can mount it, and it is no replica.";
        }
        const auto& traffic = use_->longest;
        constexpr double withoutGaps = 0.95;
        if (!traffic || !traffic->hasWrites || resource_->state != Resource::State::InUse) {
            return {};
        }
        std::map<std::int64_t, Bytes> byDay;
        for (const Traffic::Point& point : traffic->points) {
            byDay[static_cast<std::int64_t>(timeBetween(traffic->points.front().at, point.at) /
                                            units::day)] += (point.read + point.written) * traffic->period;
        }
        const Bytes busiest =
            std::ranges::max_element(byDay, {}, [](const auto& day) { return day.second; })->second;
        if (busiest >= facts_.bytes("audit.idle_bytes_a_day")) {
            return {};
        }
        if (traffic->span() < facts_.time("audit.idle_time") * withoutGaps ||
            traffic->coverage() < withoutGaps || !estate_->isWhole(use_->sources)) {
            ask(fmt::format("It looks idle, but it takes {} of whole metrics to tell.",
                            daysText(facts_.time("audit.idle_time"))));
            return {};
        }
        return fmt::format("Over {} without gaps, its busiest day read and wrote {}.",
                           daysText(traffic->span()), formatBytes(busiest));
    }

    bool deleteIfUnused() {
        const std::string evidence = idleEvidence();
        if (evidence.empty()) {
            return false;
        }
        const auto copy = basis_->priceOf(resource_->region, cloud_->copyChargesOf(*resource_));
        Recommendation& deletion =
            add({.code = "idle",
                 .text = fmt::format("Keep a copy of {}, and delete it.", resource_->quotedLabel()),
                 .evidence = {evidence},
                 .change = ChangeSort::Delete,
                 .monthSaving = now_.perMonth() && copy
                                    ? std::optional(std::max(Money{}, *now_.perMonth() - *copy))
                                    : std::nullopt,
                 .workHours = facts_.number("work.change_hours"),
                 .commands = cloud_->commandsToDelete(*resource_)});
        if (copy > Money{}) {
            deletion.evidence.push_back(
                fmt::format("The saving is what remains after {} a month for the copy{}.", formatMoney(*copy),
                            resource_->used ? "" : ", taking the system to be full"));
        }
        return true;
    }

    void keepACopy() const {
        if (now_.traits.durable || resource_->isLinked == true) {
            return;
        }
        if (!resource_->isLinked) {
            ask("It does not replicate its data, and the exports do not show whether it is linked to a "
                "bucket.");
            return;
        }
        const auto copy = basis_->priceOf(resource_->region, cloud_->copyChargesOf(*resource_));
        add({.code = "only_copy",
             .text = fmt::format("Keep a copy of {} in a bucket, unless all on it can be made again.",
                                 resource_->quotedLabel()),
             .evidence = {"It does not replicate its data and takes no backups, so a failed server loses "
                          "files for good.",
                          "It is linked to no bucket."},
             .storage = Storage{resource_->service, now_.settings},
             .monthSaving = copy && resource_->used ? std::optional(Money{} - *copy) : std::nullopt,
             .workHours = facts_.number("work.change_hours"),
             .protectsData = true,
             .commands = cloud_->commandsToKeepACopy(*resource_)});
    }

    [[nodiscard]] Bytes usedLater() const {
        return resource_->used.value_or(Bytes{}) + use_->growth * facts_.time("audit.growth_time");
    }

    void growIfFull() {
        const double most = facts_.number("audit.full_share");
        if (!resource_->capacity || use_->fullest <= most) {
            return;
        }
        const Bytes stored = *resource_->capacity * *use_->fullest;
        Values wanted = now_.settings;
        const Bytes later = std::clamp(usedLater(), stored, stored * 2);
        wanted.set("capacity", roundedUp(later / facts_.number("audit.fill_after_growth"), units::GiB));
        if (!resource_->settings.has("iops")) {
            wanted.erase("iops");
        }
        if (!resource_->settings.has("metadata_iops")) {
            wanted.erase("metadata_iops");
        }
        const auto next = model_.nearest(reachableSizes(now_.rules, now_.settings, wanted));
        if (!next || next->capacity() <= now_.capacity()) {
            ask(fmt::format(
                "It is {} full, and cannot be made larger. Move some of its data to another system.",
                formatPercent(*use_->fullest)));
            return;
        }
        std::vector evidence{fmt::format("It is {} full. Above {}, writes slow down and can fail.",
                                         formatPercent(*use_->fullest), formatPercent(most))};
        if (use_->growth * units::month > units::GiB) {
            evidence.push_back(
                fmt::format("It grows by {} a month.", formatBytes(use_->growth * units::month)));
        }
        take(*next, "nearly_full",
             fmt::format("Grow {} to {}, or delete data from it.", resource_->quotedLabel(),
                         formatGiB(*next->capacity())),
             evidence)
            .protectsData = true;
    }

    /// The share of the time in which it was at a limit, by its own word or else by the model's.
    [[nodiscard]] double timeAtLimit() const {
        const double near = facts_.number("audit.near_limit");
        const auto shareOf = [](const auto& all, auto isAtLimit) {
            return all.empty() ? 0
                               : static_cast<double>(std::ranges::count_if(all, isAtLimit)) /
                                     static_cast<double>(all.size());
        };
        if (!use_->limitShares.empty()) {
            return shareOf(use_->limitShares, [&](const auto& each) { return each.second >= near; });
        }
        // Well above the limit, it is a burst or the servers' cache that delivers.
        return std::min(1.0, use_->finest->coverage()) *
               shareOf(use_->finest->points, [&](const Traffic::Point& point) {
                   const double load = now_.loadOf(point);
                   return load >= near * now_.burst || (load >= near && load <= 1 / near);
               });
    }

    /// A month of the GPU nodes that can reach it.
    [[nodiscard]] std::optional<Money> gpusBeside() const {
        std::optional<Money> sum;
        for (const Resource* node : gpuNodesBeside()) {
            sum = node->standing ? std::optional(sum.value_or(Money{}) + *node->standing) : sum;
        }
        return sum;
    }

    [[nodiscard]] std::vector<const Resource*> gpuNodesBeside() const {
        std::vector<const Resource*> nodes;
        for (const Resource& each : estate_->resources) {
            if (each.isBusyGpuNode() && each.region == resource_->region &&
                (resource_->network.empty() || each.network == resource_->network)) {
                nodes.push_back(&each);
            }
        }
        return nodes;
    }

    bool speedUpIfAtItsLimit() {
        const double atLimit = timeAtLimit();
        if (atLimit < facts_.number("audit.time_at_limit") && !use_->ranOutOfCredits) {
            return false;
        }
        const std::optional<double> busy = estate_->meanGpuUtilization();
        if (busy >= facts_.number("audit.gpus_fed")) {
            return true;
        }
        // If storage is all that the GPUs wait for, this much more would feed them.
        const double wanted = std::clamp(1 / std::max(busy.value_or(0.5), 0.01), 1.4, 4.0);
        const auto next = fasterBy(wanted);
        if (!next) {
            ask("It is at its limit, and its type offers no more. Plan from here to compare other services.");
            return true;
        }
        std::vector evidence{
            use_->ranOutOfCredits
                ? std::string("It has run out of burst credits.")
                : fmt::format("It was at its limit for {} of the time.", formatPercent(atLimit)),
            todaySentence(now_), peakSentence(*use_->finest, now_, *next),
            busy ? fmt::format("The GPUs in the logs were {} busy.", formatPercent(*busy))
                 : "No GPU log shows whether jobs wait for it, so check that before you spend more."};
        const double gain = busy ? atLimit * (1 - std::max(*busy, now_.readLimit / next->readLimit)) : 0;
        const auto gpus = gpusBeside();
        const std::string verb = savingBetween(now_, *next) > Money{} ? "Speed up" : "Spend more on";
        take(*next, "too_slow",
             fmt::format("{} {}: make it {}.", verb, resource_->quotedLabel(), plainTitleOf(*next)), evidence)
            .gpuSaving = gpus && busy ? std::optional(*gpus * gain) : std::nullopt;
        return true;
    }

    /// The cheapest that is so much faster, or else the fastest.
    [[nodiscard]] std::optional<Sized> fasterBy(double factor) const {
        std::vector<Sized> all = model_.inPlaceOf(now_);
        // Where speed comes with capacity.
        for (const double larger :
             now_.capacity() ? std::vector{1.5, 2.0, 3.0, 4.0} : std::vector<double>()) {
            Values wanted = resource_->settings;
            wanted.set("capacity", *now_.capacity() * larger);
            if (auto sized = model_.nearest(wanted); sized && sized->standing) {
                all.push_back(std::move(*sized));
            }
        }
        const ByteRate reached =
            std::max(now_.readLimit, std::min(use_->finest->peak(), now_.readLimit * now_.burst));
        std::erase_if(all, [&](const Sized& each) { return each.readLimit < reached * 1.2; });
        const auto best = std::ranges::min_element(all, {}, [&](const Sized& each) {
            return std::pair(std::max(0.0, factor * 0.99 - each.readLimit / reached), each.perMonth());
        });
        return best == all.end() ? std::nullopt : std::optional(*best);
    }

    /// Whether the measured peak would have fitted, with more to spare the longer its periods are.
    [[nodiscard]] bool carriesThePeak(const Sized& other) const {
        const Traffic& traffic = *use_->finest;
        if (other.readLimit >= now_.readLimit * now_.burst && other.writeLimit >= now_.writeLimit) {
            return true;
        }
        if (traffic.period > facts_.time("audit.longest_period") ||
            traffic.span() < facts_.time("audit.shortest_span") || !estate_->isWhole(use_->sources)) {
            return false;
        }
        const double most =
            facts_.number(traffic.period <= units::minute ? "audit.peak_share" : "audit.coarse_peak_share");
        const auto reported =
            std::ranges::max_element(use_->limitShares, {}, &std::pair<Instant, double>::second);
        return other.peakLoadOf(traffic) <= most && other.peakLoadOf(*use_->longest) <= most &&
               (reported == use_->limitShares.end() ||
                reported->second * (now_.readLimit / other.readLimit) <= std::max(most, reported->second));
    }

    [[nodiscard]] std::optional<Sized> cheapestThatCarries(std::vector<Sized> all) const {
        const Money least = std::max(Money::fromDollars(1), now_.perMonth().value_or(Money{}) *
                                                                facts_.number("audit.least_saving_share"));
        std::erase_if(all, [&](const Sized& each) {
            return savingBetween(now_, each) < least || !carriesThePeak(each);
        });
        return all.empty() ? std::nullopt : std::optional(std::ranges::min(all, {}, &Sized::perMonth));
    }

    void slowDownIfTooFast() {
        const Traffic& traffic = *use_->finest;
        std::vector<Sized> all = model_.inPlaceOf(now_);
        const bool mightFit = std::ranges::any_of(all, [&](const Sized& each) {
            return savingBetween(now_, each) > Money{} &&
                   each.peakLoadOf(traffic) < facts_.number("audit.coarse_peak_share");
        });
        const auto next = cheapestThatCarries(std::move(all));
        if (!next) {
            if (mightFit &&
                (traffic.period > facts_.time("audit.longest_period") ||
                 traffic.span() < facts_.time("audit.shortest_span") || !estate_->isWhole(use_->sources))) {
                ask("It may be faster than it needs to be, but only whole metrics by the minute, of a day or "
                    "more, show its peaks.");
            }
            return;
        }
        std::vector evidence{todaySentence(now_), peakSentence(traffic, now_, *next)};
        if (estate_->jobs.longestJob() > traffic.span()) {
            evidence.emplace_back(
                "The longest job ran for longer than that, so it may have had higher peaks.");
        }
        const bool isOtherMode =
            next->settings.text("throughput_mode") != now_.settings.text("throughput_mode");
        take(*next, isOtherMode ? "wrong_mode" : "too_fast",
             fmt::format("{} {} to {}.", isOtherMode ? "Switch" : "Lower the speed of",
                         resource_->quotedLabel(), plainTitleOf(*next)),
             evidence);
    }

    void shrinkIfEmpty() {
        if (!resource_->capacity || !resource_->used ||
            *resource_->used / *resource_->capacity >= facts_.number("audit.empty_share") ||
            use_->fullest >= facts_.number("audit.empty_share")) {
            return;
        }
        const Target target{.read = use_->finest->peak() / facts_.number("audit.coarse_peak_share")};
        std::vector<Sized> all = model_.smallest(now_, usedLater() * 1.15, target);
        std::ranges::move(model_.smallest(now_, usedLater() * 1.15, target.times(0.75)),
                          std::back_inserter(all));
        const auto next = cheapestThatCarries(std::move(all));
        const Recommendation change = next ? changeTo(*next) : Recommendation{};
        const Money work = Money::fromDollars(facts_.number("work.engineer_usd_per_hour")) * change.workHours;
        if (!change.paybackMonths() || change.paybackMonths() > facts_.number("audit.payback_months") ||
            *change.once + work > *change.monthSaving * facts_.number("audit.payback_with_work_months")) {
            return;
        }
        take(*next, "too_large",
             fmt::format("{} {} to {}.", change.change == ChangeSort::InPlace ? "Shrink" : "Move the data of",
                         resource_->quotedLabel(), plainTitleOf(*next)),
             {fmt::format("It holds {} in {}.", formatBytes(*resource_->used),
                          formatGiB(*resource_->capacity)),
              peakSentence(*use_->finest, now_, *next)});
    }

    void moveToTheGpus() const {
        const std::vector<const Resource*> nodes = gpuNodesBeside();
        if (now_.traits.multiAz || resource_->zone.empty() || nodes.empty()) {
            return;
        }
        std::map<std::string, double> gpus;
        double all = 0;
        for (const Resource* node : nodes) {
            gpus[node->zone] += node->gpus;
            all += node->gpus;
        }
        const Resource* beside =
            *std::ranges::max_element(nodes, {}, [&](const Resource* node) { return gpus[node->zone]; });
        const double won = (gpus[beside->zone] - gpus[resource_->zone]) / all;
        if (constexpr double most = 0.5; won < most || beside->zone.empty()) {
            return;
        }
        Recommendation move = changeTo(now_, beside);
        move.code = "other_zone";
        move.text = fmt::format("Move {} to {}, or the GPUs to {}.", resource_->quotedLabel(), beside->zone,
                                resource_->zone);
        move.evidence.insert(move.evidence.begin(),
                             fmt::format("It is in {}, and {} of the {} GPUs beside it are in {}. Each byte "
                                         "between zones is billed, and takes longer.",
                                         resource_->zone, gpus[beside->zone], all, beside->zone));
        const auto each = basis_->priceOf(resource_->region, cloud_->crossZoneCharges());
        move.monthSaving.reset();
        if (const auto& traffic = use_->longest; traffic && each) {
            const Bytes moved = (traffic->mean().read + traffic->mean().written) * units::month * won;
            move.monthSaving = *each * billedGb(moved);
            move.evidence.push_back(
                fmt::format("If these GPUs make its traffic, {} cross in a month.", formatBytes(moved)));
        }
        move.sources = beside->sources;
        add(std::move(move));
    }

    const Resource* resource_;
    const Use* use_;
    const Estate* estate_;
    const Basis* basis_;
    const CloudAudit* cloud_;
    Verdicts* verdicts_;
    Facts facts_;
    SystemModel model_;
    Sized now_; ///< After the recommendations so far.
};

} // namespace

void judgeFileSystem(const Resource& resource, const Sized& present, const Estate& estate, const Basis& basis,
                     const CloudAudit& cloud, Verdicts& verdicts) {
    FileSystemJudge(resource, present, estate, basis, cloud, verdicts).judge();
}

} // namespace stoker::audit
