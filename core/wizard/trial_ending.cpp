#include "wizard/trial_ending.h"

#include "base/i18n.h"
#include "base/text.h"
#include "wizard/ethernet_switch.h"
#include "wizard/trial_text.h"
#include <algorithm>

namespace lt {
namespace {

event::TrialEnded endingOfAcceptance(const CaseRecord& record, const Trial& trial, const Reasoning& reasoning)
{
    const Seconds stillBeingCounted = Seconds(2) + farEndLag(record);
    if (!linkTroubleText(record, trial).empty() || trial.errors() > errorLimit(record, trial) ||
        marginIsPoor(record, trial))
        return {Outcome::Faulty, acceptanceText(record, trial)};
    if (!reasoning.blindSpot().empty())
        return {Outcome::Unusable, reasoning.blindSpot()};
    if (hasUnplacedErrors(trial))
        return {Outcome::Unusable, unplacedErrorsText(record)};
    if (reasoning.lastTrial().quiet == 0 || Seconds(reasoning.lastTrial().unknownInARow) > stillBeingCounted)
        return {Outcome::Unusable,
                i18n("The counters could not be read to the end, or too little traffic flowed.")};
    return {Outcome::Clean, acceptanceText(record, trial)};
}

event::TrialEnded endingOfWatch(const Trial& trial, const Reasoning& reasoning)
{
    const Investigation& investigation = reasoning.investigation();
    const bool faultIsLikely = investigation.belief().chanceActive() > 0.5;
    const bool showed = trial.linkDrops() > 0 || investigation.log().now().erredOnWatch();
    const auto& away = trial.watch.away;
    const auto doubted =
        std::find_if(away.rbegin(), away.rend(), [](const TimeAway& each) { return !each.doubt.empty(); });
    const std::string doubt = doubted == away.rend() ? "" : doubted->doubt;
    if ((showed && faultIsLikely) || investigation.log().now().tooManyOnWatch)
        return {Outcome::Faulty, doubt};
    if (investigation.belief().chanceActive() > 0.1 || trial.seconds < 3600)
        return {Outcome::Undecided, doubt.empty() ? i18n("Too short to rule the fault out.") : doubt};
    return {Outcome::Clean, showed ? i18n("No more drops than a healthy link may have.") : doubt};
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
    const Belief& belief = reasoning.investigation().belief();
    const MarginSign* sign = belief.margin.telling();
    if (faultIsLikely && sign && sign->showsIn(reasoning.investigation().log().stretches.size() - 1))
        return {Outcome::Faulty, i18n("Error correction hides the fault, but the margin shows it.")};
    if (count.quiet + count.errored == 0)
        return {Outcome::Unusable, i18n("Nothing could be measured.")};
    const bool hidden = belief.chanceHidden() > 0.5;
    if (!reasoning.symptoms().any() && !hidden && !reasoning.blindSpot().empty())
        return {Outcome::Unusable, reasoning.blindSpot()};
    if (hidden && (!sign || faultIsLikely))
        return {Outcome::Undecided, i18n("Too short to show a fault that only drops the link.")};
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
    if (trial.start.watch)
        return endingOfWatch(trial, reasoning);
    event::TrialEnded ended = endingOfTrial(record, trial, reasoning);
    if (trial.ends[End::Far].stated && !trial.ends[End::Near].stated)
        ended.note += (ended.note.empty() ? "" : " ") + i18n("The switch's count was typed.");
    return ended;
}

} // namespace lt
