#include "wizard/verdict_text.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "casefile/trial_results.h"
#include "casefile/watch_text.h"
#include "diagnosis/watch_plan.h"
#include "wizard/objections.h"
#include "wizard/stock.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lt {
namespace {

std::string headlineFor(Cause cause)
{
    switch (cause) {
    case Cause::Congestion:
        return i18n("The link's hardware is not at fault: the signs point to congestion.");
    case Cause::Configuration:
        return i18n("The link's hardware is not at fault: the signs point to its configuration.");
    case Cause::Upstream:
        return i18n("The link's hardware is not at fault: the signs point to damage on another link.");
    case Cause::Host:
        return i18n("The link's hardware is not at fault: the signs point to a host.");
    case Cause::Software:
        break;
    }
    return i18n("The link's hardware is not at fault: the signs point to software.");
}

class VerdictWriter {
public:
    VerdictWriter(const CaseRecord& record, const Reasoning& reasoning, Conclusion conclusion)
        : m_record(record), m_reasoning(reasoning), m_verdict{std::move(conclusion)}
    {
    }

    Verdict write(const std::string& obstacle)
    {
        Conclusion& conclusion = m_verdict.conclusion;
        for (const Trial& trial : m_record.trials)
            if (trial.end && trial.end->outcome != Outcome::Unusable)
                conclusion.trials.push_back(trial.number);
        if (!obstacle.empty())
            m_verdict.reasons.push_back(obstacle);
        else if (const Investigation& investigation = m_reasoning.investigation(); investigation.outOfTime())
            m_verdict.reasons.push_back(
                i18n("The time at hand, %1, is too short for more tests.",
                     durationText(Seconds(static_cast<long>(investigation.premises().secondsAtHand())))));

        writeHistory();
        switch (conclusion.kind) {
        case VerdictKind::Faulty:
            writeFaulty();
            break;
        case VerdictKind::Cleared:
            writeCleared();
            break;
        case VerdictKind::NoFault:
            writeNoFault();
            break;
        case VerdictKind::NotHardware:
            writeNotHardware();
            break;
        case VerdictKind::Inconclusive:
            writeInconclusive();
            break;
        }
        if (conclusion.kind != VerdictKind::NotHardware)
            for (const OtherCause& cause : m_reasoning.otherCauses())
                m_verdict.reasons.push_back(
                    cause.presumesCleanLink
                        ? i18n("Also seen: %1", cause.evidence)
                        : i18n("Also seen, and no fault of this link's parts: %1", cause.evidence));
        for (std::string& remark : m_reasoning.remarks(m_record))
            m_verdict.reasons.push_back(std::move(remark));
        if (!m_reasoning.blindSpot().empty())
            m_verdict.reasons.push_back(m_reasoning.blindSpot());
        if (m_record.opening.byPhone)
            m_verdict.reasons.emplace_back(
                i18n("The case was by phone: every reading and step is as a person stated it."));
        writeLeftOvers();
        return std::move(m_verdict);
    }

private:
    void writeHistory()
    {
        const auto say = [this](const DropAccount& account) {
            m_verdict.reasons.push_back(
                accountText(account, endText(m_record, End::Near), endText(m_record, End::Far)));
        };
        const auto worst = worstAccount(m_record.history);
        const DropAccount* monitored = prometheusAccount(m_record.history);
        if (worst)
            say(*worst);
        if (monitored && *monitored != worst)
            say(*monitored);
        if (worst || troubledLately(m_record, m_reasoning) ||
            m_verdict.conclusion.kind == VerdictKind::Faulty)
            return;
        const auto dropped = std::ranges::find_if(
            m_record.history, [](const DropAccount& each) { return each.unexplained().drops > 0; });
        if (dropped == m_record.history.end())
            return;
        if (!dropped->monitored)
            say(*dropped);
        m_verdict.reasons.push_back(i18n("That is too rare, or too long ago, to show a fault. If the link "
                                         "drops again, open a new case."));
    }

    bool hasName(Part part) const
    {
        return (part == Part::SwitchPort && !portTextOfUnit(m_record, 0).empty()) ||
               (part == Part::Nic && betweenSwitches(m_record));
    }

    std::string original(Part part) const
    {
        return hasName(part) ? unitText(m_record, {part})
                             : i18nc("a kind of part", "the %1", partNoun(m_record, part));
    }

    /// How long the link has been clean since the fault last showed.
    std::string cleanSinceText() const
    {
        int seconds = 0;
        for (const Trial& trial : m_record.trials)
            if (trial.end && trial.end->outcome != Outcome::Unusable)
                seconds = trial.end->outcome == Outcome::Faulty ? 0 : seconds + trial.seconds;
        return seconds > 6 * 3600 ? hoursText(seconds / 3600.0) : durationText(Seconds(seconds));
    }

    void writeFirstSymptom()
    {
        for (const Trial& trial : m_record.trials) {
            if (trial.end && trial.end->outcome == Outcome::Faulty) {
                m_verdict.reasons.push_back(i18n("The fault showed in trial %1 (%2): %3.", trial.number,
                                                 trial.start.name, resultText(m_record, trial)));
                break;
            }
        }
        const auto& clues = m_reasoning.clues().sentences;
        m_verdict.reasons.insert(m_verdict.reasons.end(), clues.begin(), clues.end());
    }

    void writeProofOf(Part part)
    {
        const auto without = [part](const Trial& trial) { return trial.start.setup[part] != 0; };
        const std::string clean = trialsText(m_record, Outcome::Clean, without);
        if (clean.empty())
            return m_verdict.reasons.push_back(
                i18n("The fault changed when %1 was swapped, but the link was never clean.", original(part)));
        const auto firstClean =
            std::find_if(m_record.trials.begin(), m_record.trials.end(), [&](const Trial& trial) {
                return without(trial) && trial.end && trial.end->outcome == Outcome::Clean;
            });
        const std::string returned = trialsText(m_record, Outcome::Faulty, [&](const Trial& trial) {
            return !without(trial) && trial.number > firstClean->number;
        });
        // TRANSLATORS: %1 is "the cable" or "leaf1 port 2", and %2 "trials 3 and 5".
        m_verdict.reasons.push_back(
            i18n("With %1 swapped out, the link was clean (%2).", original(part), clean) +
            (returned.empty() ? "" : " " + i18n("With it back, the fault returned (%1).", returned)));
    }

    void writeOthersCleared()
    {
        const auto& named = m_verdict.conclusion.parts;
        for (const Part part : m_reasoning.investigation().premises().parts()) {
            if (std::find(named.begin(), named.end(), part) != named.end())
                continue;
            const auto clean = trialsText(m_record, Outcome::Clean, [part](const Trial& trial) {
                return trial.start.setup[part] == 0;
            });
            const auto stayed = trialsText(m_record, Outcome::Faulty, [part](const Trial& trial) {
                return trial.start.setup[part] != 0;
            });
            if (!clean.empty())
                m_verdict.reasons.push_back(
                    i18n("%1 was in use while the link was clean (%2).", sentenceStart(part), clean));
            else if (!stayed.empty())
                m_verdict.reasons.push_back(
                    i18n("The fault stayed when %1 was swapped (%2).", original(part), stayed));
        }
    }

    /// A switch's name keeps its own case.
    std::string sentenceStart(Part part) const
    {
        return hasName(part) ? original(part) : i18nc("a kind of part", "The %1", partNoun(m_record, part));
    }

    void writeFaulty()
    {
        const Conclusion& conclusion = m_verdict.conclusion;
        std::vector<std::string> named;
        for (const Part part : conclusion.parts)
            named.push_back(named.empty() ? sentenceStart(part) : original(part));
        m_verdict.headline = conclusion.byElimination == conclusion.parts
                                 ? i18np("%2 is faulty, by elimination.", "%2 are faulty, by elimination.",
                                         named.size(), listText(named))
                                 : i18np("%2 is faulty.", "%2 are faulty.", named.size(), listText(named));
        writeFirstSymptom();
        for (const Part part : conclusion.parts) {
            const auto& unswapped = conclusion.byElimination;
            if (std::find(unswapped.begin(), unswapped.end(), part) == unswapped.end())
                writeProofOf(part);
            else
                m_verdict.reasons.push_back(i18n("%1 is named by elimination: it was never swapped, "
                                                 "and the fault outlasted every other change.",
                                                 sentenceStart(part)));
            m_verdict.actions.push_back(
                isSwitchPort(m_record, part)
                    ? i18n("Return the %1 that holds %2, with the report.", returnedForPort(m_record),
                           original(part))
                    : i18n("Label %1 as faulty, and return it with the report.", original(part)));
        }
        writeOthersCleared();
        if (m_reasoning.symptoms().degraded && !m_record.original->rateLimitedAt.empty())
            m_verdict.actions.insert(
                m_verdict.actions.begin(),
                i18n("Before returning anything, check the width and speed enabled at %1: they were set "
                     "below the link's full rate, which alone would cause this.",
                     endText(m_record, m_record.original->rateLimitedAt.front())));
    }

    void writeCleared()
    {
        m_verdict.headline = i18n("A dirty or loose contact was the cause, and reseating cured it.");
        writeFirstSymptom();
        m_verdict.reasons.push_back(i18n(
            "Since then the link has been clean for %1, ending with the original parts.", cleanSinceText()));
        m_verdict.actions.emplace_back(
            i18n("Return nothing. If the errors come back, open a new case and mention this one."));
    }

    void writeQuietLink()
    {
        if (m_record.trials.empty())
            return;
        const Trial& last = m_record.trials.back();
        m_verdict.reasons.push_back(
            i18n("Trial %1 (%2): %3.", last.number, last.start.name, resultText(m_record, last)));
        if (last.erroredSeconds > 0)
            m_verdict.reasons.push_back(i18n("That is in keeping with the %1 errors an hour that "
                                             "a healthy link of this kind may have.",
                                             fmt::format("{:.3g}", healthyErrorsPerHour(m_record))));
    }

    /// Ethernet counts most errors only in frames, so a light load shows them slowly.
    void writeShareOfLoad()
    {
        const auto rate = m_record.link().rate;
        if (m_record.current->fabric != Fabric::Ethernet || !rate || m_record.trials.empty() ||
            m_record.trials.back().start.watch || m_record.opening.byPhone)
            return;
        const Trial& last = m_record.trials.back();
        double bits = 0;
        for (const auto& second : m_record.latencyOf(last))
            bits += 8 * static_cast<double>(second.value.loadBytes);
        if (const double share = bits / rate->bitsIn(Seconds(std::max(last.seconds, 1))); share < 0.2)
            m_verdict.reasons.push_back(
                i18n("The test traffic filled less than %1 of the link. With so little traffic, a fault that "
                     "only damages frames is easy to miss.",
                     percentText(std::ceil(100 * share + 1e-9) / 100 + 1e-9)));
    }

    void writeNoFault()
    {
        m_verdict.headline = i18n("No fault was found on this link.");
        writeQuietLink();
        if (!m_record.trials.empty() && m_record.trials.back().start.watch)
            m_verdict.reasons.emplace_back(
                i18n("The earlier drops had another cause, or a fault that hides for longer."));
        else
            m_verdict.reasons.push_back(
                i18n("A fault much fainter than %1 a minute, or one that hides for longer, could have been "
                     "missed.",
                     fmt::format("{:g}", m_record.opening.settings.faintestErrorsPerMinute)));
        writeShareOfLoad();
        m_verdict.actions.emplace_back(
            i18n("Return nothing. If the trouble goes on, test again while it is happening."));
    }

    void writeNotHardware()
    {
        const auto& causes = m_reasoning.otherCauses();
        m_verdict.headline =
            causes.front().headline.empty() ? headlineFor(causes.front().cause) : causes.front().headline;
        writeQuietLink();
        for (const OtherCause& cause : causes)
            m_verdict.reasons.push_back(cause.evidence);
        m_verdict.actions = {i18n("Return nothing."), causes.front().advice};
    }

    bool needsWatch() const
    {
        const Investigation& investigation = m_reasoning.investigation();
        return watchHoursOwed(investigation.premises(), investigation.log()) > 0 &&
               (investigation.belief().chanceActive() < 0.5 ||
                trialsText(m_record, Outcome::Faulty, [](const Trial&) { return true; }).empty());
    }

    void writeNeedOfWatch()
    {
        const Investigation& investigation = m_reasoning.investigation();
        m_verdict.headline = i18n("The link has dropped repeatedly, and minutes of quiet can't clear it.");
        writeFirstSymptom();
        writeQuietLink();
        writeSuspects();
        m_verdict.actions.resize(1);
        m_verdict.actions.push_back(
            i18n("To settle it, test again with time to leave the link on watch for %1 or more.",
                 hoursText(watchHoursOwed(investigation.premises(), investigation.log()))));
    }

    void writeInconclusive()
    {
        m_verdict.headline = i18n("The evidence doesn't name a part yet.");
        m_verdict.actions.emplace_back(i18n("Return nothing on this evidence."));
        if (needsWatch())
            return writeNeedOfWatch();
        if (trialsText(m_record, Outcome::Faulty, [](const Trial&) { return true; }).empty()) {
            m_verdict.headline = i18n("No fault showed, but the link isn't proven healthy.");
            writeQuietLink();
            m_verdict.reasons.emplace_back(i18n("Every part is still a possible cause."));
            if (troubledLately(m_record, m_reasoning)) {
                m_verdict.headline =
                    i18n("No fault showed now, but the link has dropped or had errors lately.");
                m_verdict.actions.push_back(i18n("Two quiet weeks in Prometheus clear the link. If it drops "
                                                 "or has errors again before, open a new case at once."));
                return;
            }
            m_verdict.actions.emplace_back(
                m_reasoning.investigation().premises().history
                    ? i18n("To settle it, test again with time to leave the link on watch.")
                : m_reasoning.blindSpot().empty() && dataWasWrong(m_record)
                    ? i18n("To settle it, test again with a peer that the test traffic can reach.")
                : m_reasoning.blindSpot().empty()
                    ? i18n("To settle it, let the baseline run to its end.")
                    : i18n("To settle it, make both ends measurable and test again."));
            return;
        }
        writeFirstSymptom();
        writeSuspects();
    }

    void writeSuspects()
    {
        constexpr double worthNaming = 0.03;
        const Investigation& investigation = m_reasoning.investigation();
        const Suspicion& suspicion = m_verdict.conclusion.suspicion;
        auto parts = investigation.premises().parts();
        std::sort(parts.begin(), parts.end(),
                  [&](Part a, Part b) { return suspicion.parts[a] > suspicion.parts[b]; });
        std::multimap<double, std::string, std::greater<>> byChance;
        std::vector<std::string> tests;
        std::vector<std::string> toSwap;
        for (const Part part : parts) {
            if (suspicion.parts[part] < worthNaming)
                continue;
            byChance.emplace(suspicion.parts[part], original(part));
            if (trialsText(m_record, Outcome::Clean, [part](const Trial& trial) {
                    return trial.start.setup[part] != 0;
                }).empty())
                toSwap.push_back(partNoun(m_record, part));
            else
                tests.push_back(i18n("put %1 back to see the fault return", original(part)));
        }
        if (!toSwap.empty())
            tests.push_back(i18n("try a known good %1", choiceText(toSwap)));
        if (suspicion.contact >= worthNaming)
            byChance.emplace(suspicion.contact, i18n("a dirty or loose contact"));
        std::vector<std::string> suspects;
        suspects.reserve(byChance.size());
        for (const auto& [chance, name] : byChance)
            suspects.push_back(fmt::format("{} ({})", name, percentText(chance)));
        if (investigation.belief().chanceActive() < 0.9)
            tests.emplace_back(i18n("watch the link for longer"));
        else if (suspicion.contact >= worthNaming)
            tests.emplace_back(i18n("clean and reseat both ends"));
        if (!suspects.empty())
            m_verdict.reasons.push_back(i18n("Still suspected: %1.", listText(suspects)));
        if (!tests.empty())
            m_verdict.actions.push_back(i18n("To settle it: %1.", fmt::to_string(fmt::join(tests, "; "))));
    }

    void writeLeftOvers()
    {
        const Conclusion& conclusion = m_verdict.conclusion;
        for (const Unit spare : conclusion.badSpares)
            m_verdict.actions.push_back(
                i18n("Don't use %1 again: the fault showed with it too.", unitText(m_record, spare)));

        const Stock stock = stockOf(m_record);
        const auto substitutes = unitsChanged({}, m_record.fitted);
        if (std::any_of(substitutes.begin(), substitutes.end(),
                        [&](Unit unit) { return stock.isBorrowed(unit); }))
            m_verdict.actions.push_back(
                i18n("Put back what was borrowed from %1.", stock.neighbour->neighbour));
        for (const Part part : conclusion.parts)
            if (m_record.fitted[part] == 0)
                m_verdict.actions.push_back(
                    i18n("%1 is still in use: keep %2 out of service until it is replaced.",
                         sentenceStart(part), endText(m_record, End::Near)));
    }

    const CaseRecord& m_record;
    const Reasoning& m_reasoning;
    Verdict m_verdict;
};

} // namespace

Verdict verdictFor(const CaseRecord& record, const Reasoning& reasoning, Conclusion conclusion,
                   const std::string& obstacle)
{
    auto end = heedingObjections(record, reasoning, {std::move(conclusion), obstacle});
    return VerdictWriter(record, reasoning, std::move(end.conclusion)).write(end.obstacle);
}

Verdict verdictFor(const OtherCause& blocking)
{
    return {{.kind = VerdictKind::NotHardware,
             .cause = blocking.cause,
             .confidence = noSecondFault,
             .suspicion = {.nothing = noSecondFault}},
            headlineFor(blocking.cause),
            {blocking.evidence, i18n("The parts can't be tested until the link comes up.")},
            {i18n("Return nothing."), blocking.advice}};
}

} // namespace lt
