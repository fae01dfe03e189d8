#include "wizard/trial_text.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {

std::string lastTrialText(const CaseRecord& record)
{
    const Trial& trial = record.trials.back();
    if (trial.end && trial.end->outcome == Outcome::Unusable && !trial.end->note.empty())
        return trial.end->note;
    return i18n("Trial %1: %2.", trial.number, resultText(record, trial));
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
    std::string result = i18nc("a clause as a sentence", "%1.", capitalised(resultText(record, trial)));
    // Ethernet's counters see only the bits inside frames, and a ping-pong sends few of those.
    if (marginIsPoor(record, trial))
        return result;
    if (trial.erroredSeconds > 0 || measured == 0 || !trial.start.link.rate ||
        record.original->fabric != Fabric::InfiniBand || !linkTroubleText(record, trial).empty())
        return result + " " + i18n("No bit error rate can be given for this soak.");
    return result + " " +
           i18n("The bit error rate is below %1, with 95% confidence if errors come singly.",
                fmt::format("{:.1e}", lowestProvableErrorRate(*trial.start.link.rate, measured)));
}

} // namespace lt
