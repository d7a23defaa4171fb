#include "core/platform/option/findings.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/evaluation/missing_price.h"
#include "core/platform/forecast/bill.h"
#include "core/platform/option/sentence.h"
#include "core/platform/option/words.h"
#include "core/training/bill/costing.h"

#include <fmt/format.h>

#include <algorithm>

namespace stoker::platform {
namespace {

class Examiner {
public:
    Examiner(const Forecaster& forecaster, const Forecast& forecast, Option& option)
        : forecaster_(&forecaster), workload_(&forecaster.workload()), forecast_(&forecast),
          design_(forecast.design), option_(&option) {}

    void examine() {
        addConcerns();
        checkPrices();
        checkGoal();
        checkClusterHours();
        checkWaits();
        checkCollisions();
        checkHotShares();
        checkLinks();
        checkOldVersions();
        for (const Action& action : option_->actions) {
            if (action.kind == Action::Kind::Quota) {
                report({"quota", Severity::Warning, "The plan outgrows a default quota.", action.text});
            }
        }
        if (option_->noisyNeighbour) {
            report(findingAbout(*option_->noisyNeighbour));
        }
        std::ranges::stable_sort(option_->findings, std::greater{}, [](const Finding& each) {
            return std::pair(each.severity, each.moneyAtStake);
        });
    }

private:
    void report(Finding finding) { option_->findings.push_back(std::move(finding)); }

    void addConcerns() {
        for (const Concern& concern : forecast_->concerns) {
            Finding finding = concern.finding;
            finding.text = fmt::format("{}{}: {}", concern.system,
                                       concern.month > 1 ? fmt::format(", from month {}", concern.month) : "",
                                       finding.text);
            if (concern.objection) {
                option_->objections.push_back({*concern.objection, finding.text});
            }
            if (concern.missesGoal) {
                option_->unmet.push_back(finding.text);
            }
            option_->advisable = option_->advisable && finding.severity != Severity::Error;
            // Quotas are checked over all systems together.
            if (finding.code != "quota") {
                report(std::move(finding));
            }
        }
    }

    void checkPrices() {
        const std::vector<CostLine>& lines = option_->cost.lines;
        if (const auto line = std::ranges::find_if(lines, [](const CostLine& each) { return !each.amount; });
            line != lines.end()) {
            const bool isOfGpus = line->kind == CostKind::GpuWorking || line->kind == CostKind::GpuWaiting;
            report({"unpriced", Severity::Error,
                    fmt::format("The price of {} {} in {} is unknown.", line->service,
                                isOfGpus ? workload_->cluster.priceItem : line->item, line->region),
                    isOfGpus ? "Import it, or enter cluster.usd_per_hour." : remedyForMissingPrice(*line)});
        }
    }

    void checkGoal() {
        const Goal& goal = workload_->goal;
        constexpr double rounding = 1e-9;
        std::vector<const JobFigures*> starved;
        for (const JobFigures& job : option_->jobs) {
            if (job.runs() && job.leastUtilization + rounding < goal.minGpuUtilization) {
                starved.push_back(&job);
            }
        }
        if (!starved.empty()) {
            const JobFigures& worst = *std::ranges::min(starved, {}, &JobFigures::leastUtilization);
            option_->unmet.push_back(fmt::format(
                "The GPUs of {} are {} busy in its worst month; the goal is {}.{}", inQuotes(worst.id),
                formatPercent(worst.leastUtilization), formatPercent(*goal.minGpuUtilization),
                starved.size() > 1 ? fmt::format(" In all, {} jobs miss it.", starved.size()) : ""));
        }
        if (goal.budget && option_->total() > goal.budget) {
            option_->unmet.push_back(fmt::format("It costs {}; the budget is {}.",
                                                 formatMoney(*option_->total()), formatMoney(*goal.budget)));
        }
    }

    void checkClusterHours() {
        const double available = workload_->cluster.nodes * (units::month / units::hour);
        constexpr double noticeable = 1.005;
        for (std::size_t index = 0; index < forecast_->jobs.size(); ++index) {
            double needed = 0;
            for (std::size_t job = 0; job < workload_->jobs.size(); ++job) {
                const NodeHours hours = nodeHoursOf(workload_->jobs[job], forecast_->jobs[index][job]);
                needed += hours.working + hours.waiting;
            }
            if (needed > available * noticeable) {
                report({"cluster_full", Severity::Warning,
                        fmt::format("With their waiting, the jobs of month {} need {} GPU-hours more than "
                                    "the cluster has.",
                                    index + 1,
                                    formatCount((needed - available) * workload_->cluster.instance.gpus)),
                        "Some runs would not get done. Choose faster storage, or add nodes."});
                return;
            }
        }
    }

    void checkWaits() {
        constexpr double noticeableLoss = 0.05;
        constexpr std::size_t most = 3;
        std::vector<std::size_t> waiting;
        for (std::size_t index = 0; index < option_->jobs.size(); ++index) {
            const JobFigures& job = option_->jobs[index];
            const PlannedJob& planned = workload_->jobs[index];
            if (job.gpuHoursLost > noticeableLoss * planned.job.cluster.gpus * planned.runsPerMonth() *
                                       planned.months.count() * (job.beside / units::hour) &&
                job.runs()) {
                waiting.push_back(index);
            }
        }
        std::ranges::stable_sort(waiting, std::greater{},
                                 [&](std::size_t index) { return option_->jobs[index].gpuHoursLost; });
        for (const std::size_t index : std::span(waiting).first(std::min(most, waiting.size()))) {
            const JobFigures& job = option_->jobs[index];
            const bool isOthersFault = job.beside - job.alone > job.alone - job.compute;
            report(
                {"job_waits", Severity::Warning,
                 fmt::format(
                     "The GPUs of {} are {} busy, and lose {} GPU-hours to storage. {}", inQuotes(job.id),
                     formatPercent(job.utilization()), formatCount(std::round(job.gpuHoursLost)),
                     isOthersFault
                         ? fmt::format("Alone they would be {} busy.", formatPercent(job.utilizationAlone()))
                         : fmt::format("What limits them is {}.", inQuotes(labelOf(job.bottleneck)))),
                 isOthersFault ? "Give the shared system more speed, or move a job's data off it."
                               : "Open it as a training scenario to see what would help.",
                 workload_->worthOfGpuHours(job.gpuHoursLost)});
        }
    }

    void checkCollisions() {
        const auto lostInASave = [](const JobFigures& job) {
            return (job.collidingSave - job.save) * job.collisionChance;
        };
        const auto job = std::ranges::max_element(option_->jobs, {}, lostInASave);
        if (job != option_->jobs.end() && lostInASave(*job) > units::second) {
            report({"saves_collide", Severity::Info,
                    fmt::format(
                        "{} of the saves of {} meet another job's, and then take up to {} in place of {}.",
                        formatPercent(job->collisionChance), job->id, formatDuration(job->collidingSave),
                        formatDuration(job->save)),
                    "That is counted. Jobs that all save on the hour would collide every time, so let each "
                    "save by its own clock."});
        }
    }

    void checkHotShares() {
        std::vector<Item> partial;
        for (Item item = 0; item < workload_->datasets.size(); ++item) {
            const PlannedDataset& dataset = workload_->datasets[item];
            const DesignedSystem& holder = *design_->holderOf(item);
            if (dataset.hotShare < 1 && !dataset.jobs.empty() && !holder.whole &&
                !holder.hasOriginalOf(item)) {
                partial.push_back(item);
            }
        }
        if (!partial.empty()) {
            report({"hot_share", Severity::Info,
                    fmt::format("Only the hot share of {} is kept on fast storage. If jobs read more of the "
                                "rest than cold_reads says, their GPUs wait for it.",
                                namesOf(*workload_, partial)),
                    "Check the share against what the jobs read, and release or delete what has cooled."});
        }
    }

    void checkLinks() {
        const double most = forecaster_->facts().number("platform.most_links");
        for (const SystemPlan& plan : option_->systems) {
            const DesignedSystem& system = *design_->system(plan.id);
            const auto linked = std::ranges::count_if(system.holds, [&](Item item) {
                return workload_->isDataset(item) && !system.hasOriginalOf(item);
            });
            if (plan.traits.fetchesFromBucket && !system.isBuckets() && static_cast<double>(linked) > most) {
                report({"many_links", Severity::Warning,
                        fmt::format("{} holds {} datasets, and can be linked to only {} buckets or prefixes.",
                                    plan.id, linked, formatWhole(most)),
                        "Keep several datasets under one prefix, and link that."});
            }
        }
    }

    void checkOldVersions() {
        const Money pile = option_->cost.spentFor(training::purposes::earlierRuns);
        if (design_->keepsOldVersions && pile > Money{}) {
            report({"old_versions", Severity::Warning,
                    "The checkpoints' bucket keeps old versions for good, so deleting a save frees nothing.",
                    "Add a rule that expires noncurrent versions.",
                    pile + option_->cost.spentFor(training::purposes::checkpoints)});
        }
    }

    const Forecaster* forecaster_;
    const Workload* workload_;
    const Forecast* forecast_;
    const Design* design_;
    Option* option_;
};

} // namespace

Finding findingAbout(const NoisyNeighbour& neighbour) {
    std::string remedy = "Move its data to another system, or let it read through the nodes' NVMe.";
    if (neighbour.isolation) {
        const std::string_view verdict = neighbour.isolation < neighbour.worth
                                             ? ", which is less"
                                             : ", so it is cheaper to put up with it";
        remedy = fmt::format("A system of the same type for it alone would cost {}{}.",
                             formatMoney(*neighbour.isolation), neighbour.worth ? verdict : "");
    }
    return {
        "noisy_neighbour",
        neighbour.isolation && neighbour.isolation >= neighbour.worth ? Severity::Info : Severity::Warning,
        fmt::format("{} is the noisy neighbour on {}: it costs {} {} GPU-hours{}.", neighbour.job,
                    neighbour.system, someOf(neighbour.slowed), formatCount(std::round(neighbour.gpuHours)),
                    neighbour.worth ? ", worth " + formatMoney(*neighbour.worth) : ""),
        std::move(remedy), neighbour.worth};
}

void addFindings(const Forecaster& forecaster, const Forecast& forecast, Option& option) {
    Examiner(forecaster, forecast, option).examine();
}

} // namespace stoker::platform
