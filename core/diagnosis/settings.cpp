#include "diagnosis/settings.h"

#include "base/i18n.h"

#include <algorithm>
#include <cmath>

namespace lt {

std::vector<Nanoseconds> thresholdsFromMicroseconds(const std::vector<double>& values)
{
    std::vector<Nanoseconds> thresholds;
    thresholds.reserve(values.size());
    for (const double microseconds : values)
        thresholds.emplace_back(std::llround(std::clamp(microseconds, 0.0, 1e12) * 1000));
    std::sort(thresholds.begin(), thresholds.end());
    thresholds.erase(std::unique(thresholds.begin(), thresholds.end()), thresholds.end());
    return thresholds;
}

std::optional<std::string> faultIn(const Settings& settings)
{
    const auto withinADay = [](Seconds time) { return time >= Seconds(0) && time <= std::chrono::hours(24); };
    const auto& thresholds = settings.latencyThresholds;
    const auto& swaps = settings.handsOn.swap.values;
    if (settings.settle < Seconds(1) || settings.linkWait < settings.settle || !withinADay(settings.linkWait))
        return i18n("settle_seconds must be at least 1, and link_wait_seconds between that and a day");
    if (thresholds.empty() || thresholds.size() > 8 || thresholds.front() <= Nanoseconds(0) ||
        thresholds.back() > Seconds(60))
        return i18n(
            "there must be 1 to 8 latency thresholds, each between 0.001 and 60,000,000 microseconds");
    if (const auto [dscp, level] = settings.trafficClass; dscp < 0 || dscp > 63 || level < 0 || level > 15)
        return i18n("traffic_dscp must be between 0 and 63, and traffic_service_level between 0 and 15");
    if (settings.healthyErrorsPerHour.value_or(0) < 0)
        return i18n("healthy_errors_per_hour can't be negative");
    if (settings.faintestErrorsPerMinute < 0.01)
        return i18n("faintest_errors_per_minute must be at least 0.01");
    if (!withinADay(settings.longestQuietSpell))
        return i18n("longest_quiet_spell_seconds must be between 0 and a day");
    if (!withinADay(settings.handsOn.reseat) || !std::all_of(swaps.begin(), swaps.end(), withinADay))
        return i18n("hands_on_seconds must be between 0 and a day");
    for (const ErrorRateLimit& limit : settings.limits.errorRates)
        if (limit.bitErrorRate <= 0 || limit.bitErrorRate >= 1)
            return i18n("a bit_error_rate must be between 0 and 1");
    if (const auto raw = settings.limits.rawBitErrorRate; raw && (*raw <= 0 || *raw >= 1))
        return i18n("raw_bit_error_rate must be between 0 and 1");
    for (const CounterLimit& limit : settings.limits.counters)
        if (!counterNamed(limit.counter))
            return i18n("there is no counter \"%1\"", limit.counter);
    return std::nullopt;
}

} // namespace lt
