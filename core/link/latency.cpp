#include "link/latency.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace lt {
namespace {

void addCounts(std::vector<OverThreshold>& sums, const std::vector<OverThreshold>& counts)
{
    for (const auto& over : counts) {
        const auto same = std::find_if(sums.begin(), sums.end(), [&](const OverThreshold& sum) {
            return sum.threshold == over.threshold;
        });
        if (same == sums.end())
            sums.push_back(over);
        else
            same->count += over.count;
    }
}

void addEvidence(StallEvidence& sum, const StallEvidence& more)
{
    sum.longest = std::max(sum.longest, more.longest);
    sum.preemptions += more.preemptions;
    sum.suspensions += more.suspensions;
    sum.pageFaults += more.pageFaults;
    sum.interrupts += more.interrupts;
    sum.throttlings += more.throttlings;
}

/// The period that most of a node's stalls kept to, within a tenth.
std::optional<Nanoseconds> commonPeriod(const std::vector<LatencySummary>& stretches, OutlierCause cause)
{
    std::vector<std::pair<Nanoseconds, std::uint64_t>> periods;
    std::uint64_t stalls = 0;
    for (const auto& stretch : stretches) {
        const auto& found = stretch.attribution;
        stalls += found.outliers[cause];
        if (const auto period = (cause == OutlierCause::Host ? found.host : found.peer).period)
            periods.emplace_back(*period, found.outliers[cause]);
    }
    if (periods.empty())
        return std::nullopt;
    std::sort(periods.begin(), periods.end());
    const auto middle = periods[periods.size() / 2].first;
    std::uint64_t agreeing = 0;
    for (const auto& [period, count] : periods)
        agreeing += std::chrono::abs(period - middle) <= middle / 10 ? count : 0;
    return agreeing >= stalls - stalls / 2 ? std::optional(middle) : std::nullopt;
}

void addFindings(LatencySummary& all, const LatencySummary& stretch)
{
    for (const auto cause : valuesOf<OutlierCause>())
        all.attribution.outliers[cause] += stretch.attribution.outliers[cause];
    addEvidence(all.attribution.host, stretch.attribution.host);
    addEvidence(all.attribution.peer, stretch.attribution.peer);
    all.underLoad = all.underLoad || stretch.underLoad;
    all.loadBytes += stretch.loadBytes;
    all.corruptMessages += stretch.corruptMessages;
    if (!all.firstDamage)
        all.firstDamage = stretch.firstDamage;
}

} // namespace

std::uint64_t Attribution::total() const
{
    return std::accumulate(outliers.values.begin(), outliers.values.end(), std::uint64_t{0});
}

std::uint64_t Attribution::stalls() const
{
    return outliers[OutlierCause::Host] + outliers[OutlierCause::PeerHost];
}

Nanoseconds LatencySummary::mean() const
{
    return count == 0 ? Nanoseconds() : Nanoseconds(static_cast<std::uint64_t>(total.count()) / count);
}

std::optional<std::string> faultIn(const LatencySummary& latency)
{
    constexpr std::uint64_t mostRoundTrips = 1'000'000'000'000;
    const auto possible = [](Nanoseconds time) {
        return time >= Nanoseconds() && time <= std::chrono::hours(24);
    };
    if (latency.count > mostRoundTrips)
        return "expected a possible number of round trips";
    if (latency.min > latency.median || latency.median > latency.max || latency.max > latency.total)
        return "expected times in order";
    if (latency.over.size() > mostThresholds || latency.outliers.size() > outliersKept)
        return "expected shorter lists";

    bool timesFit = possible(latency.min) && possible(latency.total);
    bool countsFit = true;
    for (const OverThreshold& over : latency.over) {
        timesFit = timesFit && possible(over.threshold);
        countsFit = countsFit && over.count <= latency.count;
    }
    for (const Outlier& outlier : latency.outliers)
        timesFit = timesFit && possible(outlier.roundTrip);
    for (const StallEvidence* seen : {&latency.attribution.host, &latency.attribution.peer})
        timesFit = timesFit && possible(seen->longest) && possible(seen->period.value_or(Nanoseconds()));
    for (const std::uint64_t outliers : latency.attribution.outliers.values)
        countsFit = countsFit && outliers <= latency.count;
    if (!timesFit)
        return "expected times of up to a day";
    if (!countsFit)
        return "expected no more slow round trips than round trips";
    return std::nullopt;
}

LatencySummary combined(const std::vector<LatencySummary>& stretches, bool underLoad)
{
    std::vector<LatencySummary> chosen;
    std::copy_if(stretches.begin(), stretches.end(), std::back_inserter(chosen),
                 [&](const LatencySummary& stretch) { return stretch.underLoad == underLoad; });
    return combined(chosen);
}

LatencySummary combined(const std::vector<LatencySummary>& stretches)
{
    LatencySummary all;
    std::vector<std::pair<Nanoseconds, std::uint64_t>> medians;
    for (const auto& stretch : stretches) {
        if (stretch.count == 0)
            continue;
        all.min = all.count == 0 ? stretch.min : std::min(all.min, stretch.min);
        all.max = std::max(all.max, stretch.max);
        all.count += stretch.count;
        all.total += stretch.total;
        addCounts(all.over, stretch.over);
        all.outliers.insert(all.outliers.end(), stretch.outliers.begin(), stretch.outliers.end());
        medians.emplace_back(stretch.median, stretch.count);
        addFindings(all, stretch);
    }
    all.attribution.host.period = commonPeriod(stretches, OutlierCause::Host);
    all.attribution.peer.period = commonPeriod(stretches, OutlierCause::PeerHost);

    std::sort(all.outliers.begin(), all.outliers.end(),
              [](const Outlier& a, const Outlier& b) { return a.roundTrip > b.roundTrip; });
    all.outliers.resize(std::min(all.outliers.size(), outliersKept));

    std::sort(medians.begin(), medians.end());
    std::uint64_t below = 0;
    for (const auto& [median, count] : medians) {
        all.median = median;
        below += count;
        if (below >= all.count - all.count / 2)
            break;
    }
    return all;
}

} // namespace lt
