#include "diagnosis/drops.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lt {
namespace {

constexpr double healthyDropsPerHour = 0.004;

/// Rates vary from day to day, so counts are negative binomial: the more days, the nearer to Poisson.
double logChanceOf(const DropCount& count, double rate)
{
    constexpr double shapePerDay = 2;
    constexpr double mostShape = 12; // a rate is known only to the nearest of dropRates
    const double shape = rate == 0 ? 1 : std::clamp(shapePerDay * count.hours / 24, shapePerDay, mostShape);
    const double mean = (rate + healthyDropsPerHour) * std::max(count.hours, 1e-3);
    const auto drops = static_cast<double>(std::min<std::uint64_t>(count.drops, 100'000));
    return std::lgamma(drops + shape) - std::lgamma(shape) - std::lgamma(drops + 1) -
           shape * std::log1p(mean / shape) - drops * std::log1p(shape / mean);
}

} // namespace

bool DropCount::repeated() const
{
    constexpr double healthyHoursBetween = 14 * 24;
    return drops >= 2 && hours < healthyHoursBetween * static_cast<double>(drops);
}

const ByDropRate& dropRateShares()
{
    static constexpr ByDropRate shares{0, 0.02, 0.1, 0.15, 0.15, 0.15, 0.14, 0.14, 0.1, 0.035, 0.015};
    return shares;
}

double weighted(const ByDropRate& values, const ByDropRate& weights)
{
    return std::inner_product(values.begin(), values.end(), weights.begin(), 0.0);
}

ByDropRate fitOf(const DropCount& count, double otherCause)
{
    ByDropRate fit{};
    std::ranges::transform(dropRates, fit.begin(), [&](double rate) { return logChanceOf(count, rate); });
    const double best = std::ranges::max(fit);
    for (double& each : fit)
        each = std::max(std::exp(each - best), 1e-12);
    // Other causes make a few drops, not hundreds.
    const double beyondAFew = std::max(1.0, static_cast<double>(count.drops) / 6);
    fit[0] += otherCause / beyondAFew * weighted(fit, dropRateShares());
    return fit;
}

double chanceOfAtMost(std::uint64_t drops, double hours, const ByDropRate& chances)
{
    double chance = 0;
    for (std::size_t rate = 0; rate < chances.size(); ++rate)
        for (std::uint64_t count = 0; count <= drops; ++count)
            chance += chances[rate] * std::exp(logChanceOf({hours, count}, dropRates[rate]));
    return chance;
}

} // namespace lt
