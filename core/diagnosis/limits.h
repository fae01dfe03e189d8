#pragma once

#include "link/description.h"
#include "link/fec_counts.h"

namespace lt {

/// What a healthy link of one kind may show.
struct ErrorRateLimit {
    Fabric fabric = Fabric::InfiniBand;
    int fromLaneMbps = 0;
    std::string fec; ///< Empty: any.
    double bitErrorRate = 0;
    std::optional<double> correctedBitErrorRate;
    std::string source;

    bool operator==(const ErrorRateLimit&) const = default;
};

/// How fast a counter that isn't physical may rise. Those without a limit may not rise at all.
struct CounterLimit {
    std::string counter;
    double perSecond = 0;
    std::string source;

    bool operator==(const CounterLimit&) const = default;
};

/// The first entry that fits applies.
struct Limits {
    std::vector<ErrorRateLimit> errorRates;
    std::vector<CounterLimit> counters;
    /// The site's own limit of the margin, for all links. Above it, a link may have no errors yet, but is
    /// poor.
    std::optional<double> rawBitErrorRate;

    /// Null where the link's rate is unknown or no entry fits.
    const ErrorRateLimit* errorRateFor(const LinkDescription& link) const;
    double perSecond(std::string_view counterName) const;
    MarginLimit marginFor(const LinkDescription& link) const;
    /// `code` is in the words of PortConfig::fec.
    MarginLimit marginFor(Fabric fabric, std::string_view code) const;

    bool operator==(const Limits&) const = default;
};

/// The best rate that the link is known to be capable of.
std::optional<LinkRate> fullRate(const LinkDescription& link);

/// The lowest bit error rate that `seconds` without an error can show, with 95% confidence.
double lowestProvableErrorRate(const LinkRate& rate, double seconds);

} // namespace lt
