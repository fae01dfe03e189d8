#include "link/latency.h"

#include <algorithm>
#include <array>
#include <cstdio>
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
    // A case file may hold any two numbers, and one signed division traps.
    if (count == 0 || total < Nanoseconds())
        return {};
    return Nanoseconds(static_cast<std::uint64_t>(total.count()) / count);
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

std::string latencyText(Nanoseconds time)
{
    auto value = static_cast<double>(time.count()) / 1e3;
    const char* unit = "µs";
    for (const char* larger : {"ms", "s"}) {
        if (value < 999.5)
            break;
        value /= 1e3;
        unit = larger;
    }
    std::array<char, 48> text{};
    std::snprintf(text.data(), text.size(), value < 999.5 ? "%.3g %s" : "%.0f %s", value, unit);
    return text.data();
}

} // namespace lt
