#include "wizard/trial_text.h"

#include "base/text.h"
#include "casefile/naming.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {

std::string linkTroubleText(const CaseRecord& record, const Trial& trial)
{
    const auto full = fullRate(*record.original);
    int secondsDown = 0;
    std::optional<LinkRate> degraded;
    for (const auto& [from, second] : record.secondsOf(trial)) {
        secondsDown += second.state == PortState::Down ? 1 : 0;
        if (second.state == PortState::Active && second.rate && full && !second.rate->atLeast(*full))
            degraded = second.rate;
    }
    if (secondsDown > 0)
        return secondsDown == trial.seconds ? "the link stayed down" : "the link dropped by itself";
    if (degraded)
        return "the link ran at only " + rateText(*degraded, record.original->fabric);
    return {};
}

std::string resultText(const CaseRecord& record, const Trial& trial)
{
    if (auto trouble = linkTroubleText(record, trial); !trouble.empty())
        return trouble;
    const auto nearErrors = trial.ends[End::Near].errors();
    const auto farErrors = trial.ends[End::Far].errors();
    const auto total = nearErrors.value_or(0) + farErrors.value_or(0);
    const std::string time = durationText(Seconds(trial.seconds));
    if (!nearErrors && !farErrors)
        return "nothing could be measured";
    if (total == 0)
        return nearErrors && farErrors ? "no errors in " + time
                                       : fmt::format("no errors in {} at {}, the one end measured", time,
                                                     endText(record, nearErrors ? End::Near : End::Far));
    if (nearErrors.value_or(0) > 0 && farErrors.value_or(0) > 0)
        return fmt::format("{} in {}, at both ends", countText(total, "error"), time);
    return fmt::format("{} in {}, at {}", countText(total, "error"), time,
                       endText(record, nearErrors.value_or(0) > 0 ? End::Near : End::Far));
}

std::string lastTrialText(const CaseRecord& record)
{
    const Trial& trial = record.trials.back();
    if (trial.end && trial.end->outcome == Outcome::Unusable && !trial.end->note.empty())
        return trial.end->note;
    return fmt::format("Trial {}: {}.", trial.number, resultText(record, trial));
}

std::string substitutesText(const CaseRecord& record, const Setup& setup)
{
    std::vector<std::string> units;
    for (const Unit unit : unitsChanged({}, setup))
        units.push_back(unitText(record, unit));
    return listText(units);
}

std::string acceptanceText(const CaseRecord& record, const Trial& trial)
{
    const int measured =
        std::min(trial.ends[End::Near].secondsComplete, trial.ends[End::Far].secondsComplete);
    const std::string result = capitalised(resultText(record, trial)) + ".";
    // Ethernet's counters see only the bits inside frames, and a ping-pong sends few of those.
    if (trial.erroredSeconds > 0 || measured == 0 || !trial.start.link.rate ||
        record.original->fabric != Fabric::InfiniBand || !linkTroubleText(record, trial).empty())
        return result + " That proves no bit error rate.";
    return fmt::format("{} The bit error rate is below {:.1e}, with 95% confidence if errors come singly.",
                       result, lowestProvableErrorRate(*trial.start.link.rate, measured));
}

} // namespace lt
