#pragma once

#include "link/interval.h"

namespace lt {

/// What one receiver's error correction did over some time. It shows the margin: how far the link is from
/// errors.
struct FecCounts {
    double bits = 0; ///< Received. Zero: the margin wasn't read.
    double correctedBits = 0;
    std::array<double, counter::lanes.size()> lanes{};
    std::array<double, counter::fecBins.size()> histogram{}; ///< All zero where the port has none.

    FecCounts& operator+=(const FecCounts& more);
    FecCounts operator*(double factor) const;

    /// The raw bit error rate, which is the one before correction.
    std::optional<double> rawRate() const;
    bool hasHistogram() const;
    double correctedCodewords() const;
    /// The codewords that used more than half of what the code can repair.
    double tail(int repairable) const;

    bool operator==(const FecCounts&) const = default;
};

FecCounts fecCountsIn(const Rises& rises);

/// The symbols that a code can repair in one codeword. `code` is in the words of PortConfig::fec.
int repairableSymbols(std::string_view code);

/// The fewest corrected symbols of a codeword in the histogram's tail.
constexpr int tailFrom(int repairable)
{
    return repairable / 2 + 1;
}

/// What a healthy link's margin stays within.
struct MarginLimit {
    double rawRate = 1e-5;
    int repairable = 15;

    bool operator==(const MarginLimit&) const = default;
};

/// How many times its limit each sign of a poor margin is. Zero where it wasn't read.
struct MarginUse {
    double rawRate = 0;
    double tail = 0;

    double worst() const { return std::max(rawRate, tail); }
    bool poor() const { return worst() > 1; }
};

/// The most codewords that a healthy link may have in the tail.
double tailAllowed(const FecCounts& counts, const MarginLimit& limit);

/// The one definition of a poor margin, for the plots, the verdict, acceptance, the survey and the report.
MarginUse marginUse(const FecCounts& counts, const MarginLimit& limit);

/// "1.2e-5".
std::string errorRateText(double rate);

} // namespace lt
