#include "report/symptom.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "casefile/trial_results.h"
#include "report/paperwork.h"
#include "report/phrases.h"

#include <algorithm>

namespace lt {
namespace {

const Trial* firstFaultyTrial(const CaseRecord& record)
{
    const auto found = std::ranges::find_if(
        record.trials, [](const Trial& trial) { return trial.end && trial.end->outcome == Outcome::Faulty; });
    return found == record.trials.end() ? nullptr : &*found;
}

} // namespace

std::string symptomOf(const CaseRecord& record)
{
    const std::string reported = typedValue(record, symptomKey);
    const auto account = worstAccount(record.history);
    const Trial* trial = firstFaultyTrial(record);
    return joined(
        {reported.empty() ? "" : i18n("Reported: \"%1\".", reported),
         account ? accountText(*account, endText(record, End::Near), endText(record, End::Far)) : "",
         trial ? capitalised(resultText(record, *trial)) + "." : ""},
        " ");
}

std::string firstSeenOf(const CaseRecord& record)
{
    if (const std::string typed = typedValue(record, firstSeenKey); !typed.empty())
        return i18n("%1 (stated)", typed);
    if (const auto account = worstAccount(record.history)) {
        // The times are only those of the latest drops.
        if (!account->times.empty() && account->times.size() >= account->unexplained().drops)
            return i18n("%1 UTC, the first drop on record.", utcText(std::ranges::min(account->times)));
        return account->hours
                   ? i18n("In the %1 before %2 UTC.", hoursText(*account->hours), utcText(record.openedAt))
                   : i18n("Before %1 UTC.", utcText(record.openedAt));
    }
    const Trial* trial = firstFaultyTrial(record);
    if (!trial)
        return {};
    return trial->start.watch ? i18n("During the watch that began %1 UTC.", utcText(trial->start.from))
                              : i18n("%1 UTC, when it was first measured.", utcText(trial->start.from));
}

} // namespace lt
