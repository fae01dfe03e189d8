#include "wizard/trial_ending.h"

#include "base/i18n.h"
#include "base/text.h"
#include "wizard/trial_text.h"

namespace lt {
namespace {

event::TrialEnded endingOfAcceptance(const CaseRecord& record, const Trial& trial, const Reasoning& reasoning)
{
    constexpr int secondsStillBeingCounted = 2;
    if (!linkTroubleText(record, trial).empty() || trial.errors() > errorLimit(record, trial))
        return {Outcome::Faulty, acceptanceText(record, trial)};
    if (!reasoning.blindSpot().empty())
        return {Outcome::Unusable, reasoning.blindSpot()};
    if (reasoning.lastTrial().quiet == 0 || reasoning.lastTrial().unknownInARow > secondsStillBeingCounted)
        return {Outcome::Unusable,
                i18n("The counters could not be read to the end, or too little traffic flowed.")};
    return {Outcome::Clean, acceptanceText(record, trial)};
}

event::TrialEnded endingOfTrial(const CaseRecord& record, const Trial& trial, const Reasoning& reasoning)
{
    const Reasoning::Count& count = reasoning.lastTrial();
    const bool faultIsLikely = reasoning.investigation().belief().chanceActive() > 0.5;
    if (const std::string trouble = linkTroubleText(record, trial); count.errored > 0 && faultIsLikely)
        return {Outcome::Faulty,
                trouble.empty() ? "" : i18nc("a clause as a sentence", "%1.", capitalised(trouble))};
    if (farOverLimit(record, trial))
        return {Outcome::Faulty, i18n("The errors came in short bursts.")};
    if (count.quiet + count.errored == 0)
        return {Outcome::Unusable, i18n("Nothing could be measured.")};
    if (!reasoning.symptoms().any() && !reasoning.blindSpot().empty())
        return {Outcome::Unusable, reasoning.blindSpot()};
    if (faultIsLikely)
        return {Outcome::Clean, i18n("Too short to rule the fault out.")};
    if (trial.errors() > errorLimit(record, trial))
        return {Outcome::Clean, i18n("A stray burst, as a healthy link may have now and then.")};
    return {Outcome::Clean, count.errored > 0 ? i18n("No more errors than a healthy link may have.") : ""};
}

} // namespace

event::TrialEnded endingOf(const CaseRecord& record, const Reasoning& reasoning)
{
    const Trial& trial = *record.openTrial();
    if (trial.start.acceptance)
        return endingOfAcceptance(record, trial, reasoning);
    event::TrialEnded ended = endingOfTrial(record, trial, reasoning);
    if (trial.ends[End::Far].stated && !trial.ends[End::Near].stated)
        ended.note += (ended.note.empty() ? "" : " ") + i18n("The switch's count was typed.");
    return ended;
}

} // namespace lt
