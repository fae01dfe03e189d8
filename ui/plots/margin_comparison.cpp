#include "plots/margin_comparison.h"

#include "casefile/naming.h"
#include "casefile/trial_results.h"

#include <algorithm>
#include <tuple>

namespace lt {
namespace {

struct RatedTrial {
    const Trial* trial = nullptr;
    double use = 0;
};

std::vector<RatedTrial> ratedAt(const CaseRecord& record, End end)
{
    std::vector<RatedTrial> rated;
    for (const Trial& trial : record.trials)
        if (const FecCounts counts = marginOf(trial, end); counts.bits > 0)
            rated.push_back({&trial, marginUse(counts, record.standard.margin).worst()});
    return rated;
}

/// A lane with nothing corrected is shown too, as far as the link's width tells of it.
int lanesCountedIn(const Trial& trial, End end)
{
    const auto lanes = marginOf(trial, end).lanes;
    const auto counted = static_cast<int>(
        lanes.rend() - std::find_if(lanes.rbegin(), lanes.rend(), [](double bits) { return bits > 0; }));
    const int width = trial.start.link.rate.value_or(LinkRate()).lanes;
    return counted == 0 ? 0 : std::clamp(width, counted, static_cast<int>(lanes.size()));
}

} // namespace

bool MarginComparison::hasHistogram() const
{
    return std::ranges::any_of(trials, [](const TrialMargin& each) { return each.perSecond.hasHistogram(); });
}

std::optional<MarginComparison> marginComparisonOf(const CaseRecord& record)
{
    End end = End::Near;
    RatedTrial worse{.use = 1};
    for (const End each : valuesOf<End>())
        for (const RatedTrial& rated : ratedAt(record, each))
            if (rated.use > worse.use)
                std::tie(end, worse) = std::pair(each, rated);
    if (!worse.trial)
        return std::nullopt;
    const std::vector<RatedTrial> rated = ratedAt(record, end);
    RatedTrial better = rated.back();
    if (better.use > 1) {
        worse = better;
        better = std::ranges::min(rated, {}, &RatedTrial::use);
    }

    const MarginLimit& limit = record.standard.margin;
    MarginComparison comparison{
        endText(record, end), limit.repairable, marginUse(marginOf(*worse.trial, end), limit).rawRate <= 1,
        std::max(lanesCountedIn(*worse.trial, end), lanesCountedIn(*better.trial, end))};
    for (const auto& [trial, use] : {worse, better})
        if (comparison.trials.empty() || trial != worse.trial)
            comparison.trials.push_back(
                {trial->number, trial->start.name,
                 marginOf(*trial, end) * (1.0 / std::max(trial->ends[end].secondsRead, 1)), use > 1});
    return comparison.hasHistogram() || comparison.laneCount > 0 ? std::optional(comparison) : std::nullopt;
}

} // namespace lt
