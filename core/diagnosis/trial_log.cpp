#include "diagnosis/trial_log.h"

#include <algorithm>

namespace lt {

std::vector<Part> Premises::parts() const
{
    if (kit.optics)
        return {Part::Cable, Part::SwitchPort, Part::Nic, Part::HostModule, Part::SwitchModule};
    return {Part::Cable, Part::SwitchPort, Part::Nic};
}

double Premises::secondsAtHand() const
{
    constexpr int usualMinutes = 120;
    return kit.minutesAtHand.value_or(usualMinutes) * 60.0;
}

double Premises::secondsFor(const Action& action) const
{
    return static_cast<double>(
        (action.fit ? settings.handsOn.swap[action.fit->part] : settings.handsOn.reseat).count());
}

bool Premises::tooManyFor(double hours, std::uint64_t errors) const
{
    constexpr double strayBurst = 30;
    const double faultyPerHour = std::max(60 * settings.faintestErrorsPerMinute, 2 * healthyErrorsPerHour);
    return static_cast<double>(errors) > faultyPerHour * hours + strayBurst;
}

Setup Premises::setupAfter(const Action& action, Setup before) const
{
    return action.fit ? kit.withFitted(before, *action.fit) : before;
}

bool Stretch::marginIsPoor(const MarginLimit& limit) const
{
    return std::ranges::any_of(margin.values,
                               [&](const FecCounts& counts) { return marginUse(counts, limit).poor(); });
}

bool TrialLog::marginWasPoor(const MarginLimit& limit) const
{
    return std::ranges::any_of(stretches,
                               [&](const Stretch& stretch) { return stretch.marginIsPoor(limit); });
}

bool TrialLog::everFitted(Unit unit) const
{
    return std::any_of(stretches.begin(), stretches.end(),
                       [unit](const Stretch& stretch) { return stretch.setup[unit.part] == unit.number; });
}

int TrialLog::secondsSoaked() const
{
    int seconds = 0;
    for (const Stretch& stretch : stretches)
        seconds += stretch.seconds;
    return seconds;
}

int TrialLog::secondsWith(const Setup& setup) const
{
    int seconds = 0;
    for (const Stretch& stretch : stretches)
        seconds += stretch.setup == setup ? stretch.seconds : 0;
    return seconds;
}

bool TrialLog::substituted(Part part) const
{
    return std::any_of(stretches.begin(), stretches.end(), [part](const Stretch& stretch) {
        return stretch.setup[part] != 0 && stretch.seconds > 0;
    });
}

} // namespace lt
