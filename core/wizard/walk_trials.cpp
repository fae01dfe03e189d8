// How a walk starts, watches and ends a trial, and the acceptance soak after the verdict.

#include "wizard/walk.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "wizard/handling.h"
#include "wizard/serials.h"
#include "wizard/stated_readings.h"
#include "wizard/steps.h"
#include "wizard/trial_text.h"
#include "wizard/verdict_text.h"

#include <algorithm>

namespace lt {

namespace {

struct AcceptanceCount {
    int measured = 0;
    int unknownInARow = 0;
};

AcceptanceCount acceptanceCountOf(const CaseRecord& record, const Trial& trial)
{
    const auto isRead = [&](const Second& second) {
        return second.state == PortState::Down ||
               (second.ends[End::Near].complete() &&
                (second.ends[End::Far].complete() || !record.current->can(Measure::FarCounters)));
    };
    const auto seconds = record.secondsOf(trial);
    const auto blind =
        std::find_if(seconds.rbegin(), seconds.rend(), [&](const auto& each) { return isRead(each.value); });
    return {static_cast<int>(std::ranges::count_if(seconds, isRead, &Timed<Second>::value)),
            static_cast<int>(blind - seconds.rbegin())};
}

} // namespace

void Walk::startTrial(bool acceptance)
{
    const StepRecord* handling = lastHandling(record());
    // Only a serial number, a GUID or the far port shows a change.
    const auto changed =
        unitsChanged(record().trials.empty() ? Setup{} : record().trials.back().start.setup, record().fitted);
    const bool seen = std::ranges::all_of(changed,
                                          [&](Unit unit) {
                                              if (unit.part == Part::SwitchPort)
                                                  return record().link().farEnd.has_value();
                                              return unitIsIdentified(record(), unit);
                                          }) &&
                      (!changed.empty() || !handling || acceptance);
    decide(event::TrialStarted{.name = acceptance ? i18n("Acceptance") : trialName(record()),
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
    if (trial.adapterGuid != record().current->nearEnd.guid && setupByGuid(record()))
        return giveUpOnTrial(i18n("The adapter was replaced during the trial."), std::nullopt);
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
    } else if (farOverLimit(record(), *record().openTrial())) {
        ended = {Outcome::Faulty, i18n("The errors came in short bursts.")};
    } else if (count.quiet == 0) {
        ended = {Outcome::Unusable, i18n("Nothing could be measured.")};
    } else if (!m_reasoning.symptoms().any() && !m_reasoning.blindSpot().empty()) {
        ended = {Outcome::Unusable, m_reasoning.blindSpot()};
    } else if (chanceActive > 0.5) {
        ended.note = i18n("Too short to rule the fault out.");
    } else if (count.errored > 0) {
        ended.note = record().openTrial()->errors() > errorLimit(record(), *record().openTrial())
                         ? i18n("A stray burst, as a healthy link may have now and then.")
                         : i18n("No more errors than a healthy link may have.");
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
    if (!record().verdict)
        return;
    m_acceptance = length;
    m_sightingsBeforeAcceptance = record().sightings.size();
}

void Walk::prepareAcceptance()
{
    if (!linkIsReady())
        return;
    m_wantsInspection = hasSerials(record()) && record().sightings.size() == m_sightingsBeforeAcceptance;
    if (m_wantsInspection)
        return;
    correctPort();
    correctParts();
    startTrial(true);
}

void Walk::runAcceptance()
{
    const Trial* trial = record().openTrial();
    if (!m_acceptance)
        return;
    if (!trial)
        return *m_acceptance > Seconds(0) ? prepareAcceptance() : m_acceptance.reset();
    if (const auto found = foreignFarEnd(record())) {
        const std::string where =
            i18n("The link came up on %1, which is not the switch it was on.", endpointText(*found));
        notice("wrong-switch", where);
        giveUpOnTrial(where, std::nullopt);
        return m_acceptance.reset();
    }
    if (correctionFor(record()))
        return giveUpOnTrial(i18n("The cable was moved during the trial."), std::nullopt);
    // Time that couldn't be measured doesn't count, and isn't waited out for ever.
    const AcceptanceCount count = acceptanceCountOf(record(), *trial);
    if (Seconds(count.measured) >= *m_acceptance ||
        Seconds(count.unknownInARow) >= std::min(*m_acceptance, record().opening.settings.linkWait))
        endAcceptance();
}

void Walk::endAcceptance()
{
    const Trial& trial = *record().openTrial();
    const AcceptanceCount count = acceptanceCountOf(record(), trial);
    const std::string blindSpot = Reasoning(record()).blindSpot();
    if (!linkTroubleText(record(), trial).empty() || trial.errors() > errorLimit(record(), trial))
        decide(event::TrialEnded{Outcome::Faulty, acceptanceText(record(), trial)});
    else if (!blindSpot.empty() || count.measured == 0 || count.unknownInARow > 2)
        giveUpOnTrial(blindSpot.empty() ? i18n("The counters could not be read to the end.") : blindSpot,
                      std::nullopt);
    else
        decide(event::TrialEnded{Outcome::Clean, acceptanceText(record(), trial)});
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
