#include "nodetools/ping.h"

#include "base/numbers.h"
#include "base/text.h"
#include "nodetools/reading.h"
#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lt::tools {

std::string pingLine(const Path& path)
{
    constexpr int headers = 28;
    // Every switch on the way passes 1,500 bytes. -A goes as fast as this user is allowed to.
    return fmt::format("ping -n -A -c 1000 -w 1 -s {} -I {} {}", std::clamp(path.mtu, 68, 1500) - headers,
                       ssh::shellQuote(path.hostInterface), ssh::shellQuote(path.peerAddress));
}

LatencySummary roundTripsIn(std::string_view pingOutput, const std::vector<Nanoseconds>& thresholds)
{
    std::vector<Nanoseconds> times;
    for (const auto word : piecesOf(pingOutput, " \n"))
        if (const auto [key, value] = splitAt(word, '='); key == "time")
            if (const auto milliseconds = numberWithin(value, 0.0, 10'000.0))
                times.emplace_back(std::llround(*milliseconds * 1e6));
    if (times.empty())
        return {};
    std::sort(times.begin(), times.end());
    LatencySummary summary{.count = times.size(),
                           .min = times.front(),
                           .median = times[times.size() / 2],
                           .max = times.back(),
                           .total = std::accumulate(times.begin(), times.end(), Nanoseconds())};
    for (const Nanoseconds threshold : thresholds)
        summary.over.push_back(
            {threshold, static_cast<std::uint64_t>(times.end() -
                                                   std::upper_bound(times.begin(), times.end(), threshold))});
    return summary;
}

} // namespace lt::tools
