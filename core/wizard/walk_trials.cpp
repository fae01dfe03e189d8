// How a walk starts, watches and ends a trial, and the acceptance soak after the verdict.

#include "wizard/walk.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "wizard/handling.h"
#include "wizard/serials.h"
#include "wizard/stated_readings.h"
#include "wizard/trial_text.h"
#include "wizard/verdict_text.h"

#include <algorithm>

namespace lt {

void Walk::startTrial(bool acceptance)
{
    const StepRecord* handling = lastHandling(record());
    // Serial numbers, where there are any, tell more than a link that dropped.
    const SerialCheck serials = serialCheckOf(record());
    const bool dropSeen = !handling || handling->answer->value.basis == Basis::Observed ||
                          linkShowsStep(record(), *handling, m_reasoning.symptoms());
    const bool seen = serials == SerialCheck::Unknown ? dropSeen : serials == SerialCheck::Changed;
    const bool wouldShowDrop =
        record().current->fabric != Fabric::Myrinet; // GM doesn't tell its link's state
    if (!seen && !dropSeen && wouldShowDrop && !acceptance && !m_reasoning.symptoms().wentDown &&
        !handling->step.port && handling->askedAt >= m_startedAt &&
        record().link().state == PortState::Active)
        notice("drop-not-seen",
               i18n("The link was never seen to drop during step %1. Make sure that the right "
                    "cable was handled.",
                    handling->step.number));
    decide(event::TrialStarted{.name = acceptance ? i18n("Acceptance")
                                       : handling ? handling->step.title
                                                  : i18n("Baseline"),
                               .from = std::chrono::ceil<Seconds>(m_recorder.now()),
                               .setup = record().fitted,
                               .basis = seen ? Basis::Observed : Basis::Stated,
                               .link = record().link(),
                               .acceptance = acceptance});
}

void Walk::runTrial()
{
    const Trial& trial = *record().openTrial();
    if (foreignFarEnd(record()) || correctionFor(record()))
        return giveUpOnTrial(i18n("The cable was moved during the trial."), std::nullopt);
    // The first drop after a step is far likelier a hand still on the cable than a new symptom.
    const bool dropped = record().link().state == PortState::Down || trial.linkDrops() > 0;
    if (dropped && trial.start.link.state == PortState::Active && lastHandling(record()) &&
        trialsSinceHandling(record()) == 1 && !m_reasoning.earlierSymptoms().wentDown) {
        notice("handled-in-trial",
               i18n("The link dropped during the trial, which starts again. Keep hands off "
                    "the cable until the next step."));
        return giveUpOnTrial(i18n("The link dropped, probably from handling."), std::nullopt);
    }
    if (std::exchange(m_secondsAdvisedOn, trial.seconds) == trial.seconds)
        return;

    m_reasoning.catchUp(record());
    if (const auto early = conclusionFromWrongData(record(), m_reasoning))
        return conclude(
            *early,
            i18n("The MPI check ended the case early, so a faint fault of the link is not ruled out."));
    const Advice advice = m_reasoning.investigation().advise();
    if (!std::holds_alternative<Soak>(advice) || statedReadingIsDue(record(), false))
        return follow(advice);

    const int blindFor = m_reasoning.lastTrial().unknownInARow;
    if ((blindFor >= 3 && askToClearStuckCounter()) || Seconds(blindFor) < record().opening.settings.linkWait)
        return;
    const auto stuck = stuckCounter(record(), m_reasoning.symptoms());
    const std::string why =
        stuck ? i18n("The counter %1 at %2 is stuck at its maximum.", stuck->name,
                     endText(record(), stuck->end))
              : i18n("The counters that would show the fault can't be read, or too little traffic flows.");
    notice("cannot-measure", why);
    // Only a port or an adapter brings counters of its own.
    const auto own = std::find_if(trial.changed.begin(), trial.changed.end(), [](Unit unit) {
        return !unit.original() && (unit.part == Part::SwitchPort || unit.part == Part::Nic);
    });
    if (own != trial.changed.end())
        giveUpOnTrial(why, *own);
    else
        conclude(m_reasoning.investigation().conclusionSoFar(), why);
}

bool Walk::readyForDataCheck() const
{
    constexpr int quietSeconds = 5;
    return m_verdictWaits || (!m_reasoning.symptoms().any() && m_reasoning.lastTrial().quiet >= quietSeconds);
}

void Walk::endTrial()
{
    const Reasoning::Count count = m_reasoning.lastTrial();
    const double chanceActive = m_reasoning.investigation().belief().chanceActive();
    event::TrialEnded ended{Outcome::Clean};
    if (count.errored > 0 && chanceActive > 0.5) {
        const std::string trouble = linkTroubleText(record(), *record().openTrial());
        ended = {Outcome::Faulty,
                 trouble.empty() ? "" : i18nc("a clause as a sentence", "%1.", capitalised(trouble))};
    } else if (count.quiet == 0) {
        ended = {Outcome::Unusable, i18n("Nothing could be measured.")};
    } else if (!m_reasoning.symptoms().any() && !m_reasoning.blindSpot().empty()) {
        ended = {Outcome::Unusable, m_reasoning.blindSpot()};
    } else if (chanceActive > 0.5) {
        ended.note = i18n("Too short to rule the fault out.");
    } else if (count.errored > 0) {
        ended.note = i18n("No more errors than a healthy link may have.");
    }
    if (!record().openTrial()->stated.empty())
        ended.note += (ended.note.empty() ? "" : " ") + i18n("The switch's count was typed.");
    m_recorder.add(std::move(ended));
}

void Walk::giveUpOnTrial(const std::string& why, std::optional<Unit> setAside)
{
    decide(event::TrialEnded{Outcome::Unusable, why, setAside});
}

void Walk::startAcceptance(Seconds length)
{
    if (record().verdict)
        m_acceptance = length;
}

void Walk::runAcceptance()
{
    const Trial* trial = record().openTrial();
    if (!m_acceptance)
        return;
    if (!trial && *m_acceptance > Seconds(0)) {
        if (linkIsReady())
            startTrial(true);
        return;
    }
    if (trial && Seconds(trial->seconds) < *m_acceptance)
        return;
    if (trial) {
        const bool faulty =
            !linkTroubleText(record(), *trial).empty() ||
            trial->erroredSeconds > 1 + healthyErrorsPerHour(record()) * trial->seconds / 3600;
        const bool measured = trial->seconds > 0 && m_reasoning.blindSpot().empty();
        m_recorder.add(event::TrialEnded{faulty     ? Outcome::Faulty
                                         : measured ? Outcome::Clean
                                                    : Outcome::Unusable,
                                         acceptanceText(record(), *trial)});
    }
    m_acceptance.reset();
}

Seconds Walk::soakLeft() const
{
    const Trial* trial = record().openTrial();
    if (!trial)
        return {};
    if (record().opening.byPhone)
        return std::max(Seconds(0),
                        std::chrono::ceil<Seconds>(m_readingDue.value_or(Instant()) - m_recorder.now()));
    if (trial->start.acceptance)
        return std::max(Seconds(0), m_acceptance.value_or(Seconds(0)) - Seconds(trial->seconds));
    // Looking ahead is costly, so the estimate counts down until the evidence takes a turn.
    const Reasoning::Count& count = m_reasoning.lastTrial();
    if (!m_soakLeft || m_soakLeft->first != count.errored || m_soakLeft->second <= Seconds(count.quiet))
        m_soakLeft = {count.errored, Seconds(count.quiet + m_reasoning.investigation().secondsOfSoakLeft())};
    return m_soakLeft->second - Seconds(count.quiet);
}

} // namespace lt
