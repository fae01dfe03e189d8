#include "link/latency.h"

#include <algorithm>
#include <array>
#include <cstdio>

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

} // namespace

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
    }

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
