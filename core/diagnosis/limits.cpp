#include "diagnosis/limits.h"

#include "link/fec.h"

namespace lt {

std::optional<LinkRate> fullRate(const LinkDescription& link)
{
    if (link.link.rate && !(link.expectedRate && link.expectedRate->atLeast(*link.link.rate)))
        return link.link.rate;
    return link.expectedRate;
}

const ErrorRateLimit* Limits::errorRateFor(const LinkDescription& link) const
{
    const auto rate = fullRate(link);
    if (!rate)
        return nullptr;
    // A rate whose lanes are unknown is kept as one lane.
    const std::string code = fecCodeOf(link.config[End::Near].fec, *rate, rate->lanes > 1);
    for (const ErrorRateLimit& limit : errorRates)
        if (limit.fabric == link.fabric && rate->laneMbps >= limit.fromLaneMbps &&
            (limit.fec.empty() || limit.fec == code))
            return &limit;
    return nullptr;
}

MarginLimit Limits::marginFor(const LinkDescription& link) const
{
    const auto rate = fullRate(link);
    std::string code = link.config[link.config[End::Near].fec.empty() ? End::Far : End::Near].fec;
    if (rate && code != "llrs")
        code = fecCodeOf(code, *rate, rate->lanes > 1);
    return marginFor(link.fabric, code == "rs" ? "rs528" : code);
}

MarginLimit Limits::marginFor(Fabric fabric, std::string_view code) const
{
    // Ethernet's optics are made to run close to what RS(544) can repair.
    constexpr double ethernetRs544 = 5e-5;
    const int repairable = repairableSymbols(code);
    const double usual = fabric == Fabric::Ethernet && repairable > 7 ? ethernetRs544 : MarginLimit().rawRate;
    return {rawBitErrorRate.value_or(usual), repairable};
}

double Limits::perSecond(std::string_view counterName) const
{
    for (const CounterLimit& limit : counters)
        if (limit.counter == counterName)
            return limit.perSecond;
    return 0;
}

double lowestProvableErrorRate(const LinkRate& rate, double seconds)
{
    // No error in N bits happens less than 5% of the time at a rate of 3/N.
    return 3 / (rate.gigabitsPerSecond() * 1e9 * seconds);
}

} // namespace lt
