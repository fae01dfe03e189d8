#include "link/fec_counts.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lt {

FecCounts& FecCounts::operator+=(const FecCounts& more)
{
    bits += more.bits;
    correctedBits += more.correctedBits;
    std::ranges::transform(lanes, more.lanes, lanes.begin(), std::plus<>());
    std::ranges::transform(histogram, more.histogram, histogram.begin(), std::plus<>());
    return *this;
}

FecCounts FecCounts::operator*(double factor) const
{
    FecCounts scaled{bits * factor, correctedBits * factor};
    const auto scale = [factor](double count) { return count * factor; };
    std::ranges::transform(lanes, scaled.lanes.begin(), scale);
    std::ranges::transform(histogram, scaled.histogram.begin(), scale);
    return scaled;
}

std::optional<double> FecCounts::rawRate() const
{
    return bits > 0 ? std::optional(std::min(correctedBits / bits, 1.0)) : std::nullopt;
}

bool FecCounts::hasHistogram() const
{
    return histogram[0] + correctedCodewords() > 0;
}

double FecCounts::correctedCodewords() const
{
    return std::accumulate(histogram.begin() + 1, histogram.end(), 0.0);
}

double FecCounts::tail(int repairable) const
{
    return std::accumulate(histogram.begin() + tailFrom(repairable), histogram.end(), 0.0);
}

FecCounts fecCountsIn(const Rises& rises)
{
    const auto riseOf = [&](std::string_view name) { return static_cast<double>(rises.of(name)); };
    FecCounts counts{riseOf(counter::bitsIn)};
    if (counts.bits == 0)
        return counts;
    counts.correctedBits = riseOf(counter::correctedBits);
    std::ranges::transform(counter::lanes, counts.lanes.begin(), riseOf);
    std::ranges::transform(counter::fecBins, counts.histogram.begin(), riseOf);
    return counts;
}

int repairableSymbols(std::string_view code)
{
    return code == "rs528" || code == "llrs" || code == "rs272" || code == "rs271" ? 7 : 15;
}

double tailAllowed(const FecCounts& counts, const MarginLimit& limit)
{
    // A healthy link's tail is bursty too. So a tail is poor only if it is more than a stray burst, comes
    // every few seconds, and is a large share of all corrections.
    constexpr double strayCodewords = 4;
    constexpr double mostPerBit = 2.5e-13; // one in 10 s at 400 Gb/s
    const double mostShare = limit.repairable > 7 ? 3e-5 : 1e-3;
    return std::max({strayCodewords, mostPerBit * counts.bits, mostShare * counts.correctedCodewords()});
}

MarginUse marginUse(const FecCounts& counts, const MarginLimit& limit)
{
    return {counts.rawRate().value_or(0) / limit.rawRate,
            counts.tail(limit.repairable) / tailAllowed(counts, limit)};
}

std::string errorRateText(double rate)
{
    if (rate <= 0)
        return "0";
    const int exponent = static_cast<int>(std::floor(std::log10(rate / 0.995)));
    const long tenths = std::lround(10 * rate / std::pow(10, exponent));
    return std::to_string(tenths / 10) + (tenths % 10 == 0 ? "" : "." + std::to_string(tenths % 10)) + "e" +
           std::to_string(exponent);
}

} // namespace lt
