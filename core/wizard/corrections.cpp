#include "wizard/corrections.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/amending.h"
#include "casefile/naming.h"
#include "wizard/requests.h"
#include "wizard/serials.h"
#include "wizard/steps.h"
#include "wizard/stock.h"
#include "wizard/trial_ending.h"

#include <algorithm>
#include <utility>

namespace lt {
namespace {

using Events = std::vector<EventKind>;

/// The highest number that the case has given to a unit of this part.
int lastUnit(const CaseRecord& record, Part part, bool withPendingStep = true)
{
    int last = record.fitted[part];
    for (const StepRecord& each : record.steps) {
        last = std::max({last, each.fittedBefore[part], each.fitted[part]});
        if (const auto& unit = each.step.unit;
            unit && unit->part == part && (each.answer || (withPendingStep && !each.withdrawn)))
            last = std::max(last, unit->number);
    }
    return std::min(last, mostSpares);
}

Unit untriedUnit(const CaseRecord& record, Part part)
{
    return {part, lastUnit(record, part, false) + 1};
}

/// Whose link lent this part. Empty for none.
std::string lenderOf(const CaseRecord& record, Part part)
{
    for (const StepRecord& each : record.steps)
        if (each.done() && each.step.physical() && each.step.unit && each.step.unit->part == part &&
            !each.step.neighbour.empty())
            return each.step.neighbour;
    return {};
}

std::string obstacleToFitting(const CaseRecord& record, Unit unit)
{
    const auto farEnd = record.originalFarEnd();
    if (unit.number < 0 || unit.number > mostSpares)
        return i18n("A unit's number must be between 0 and %1.", mostSpares);
    if (std::string lacking = whyLinkLacks(unit.part, record); !lacking.empty())
        return lacking;
    if (unit.part == Part::SwitchPort && farEnd && !farEnd->isSwitch)
        return i18n("This link leads to no switch.");
    if (unit.number > 1 && !lenderOf(record, unit.part).empty())
        return i18n("This case borrows its spare %1, and can't take another.", partNoun(record, unit.part));
    return {};
}

std::vector<Unit> unitsIn(const CaseRecord& record, const Work& work)
{
    std::vector<Unit> units = work.units;
    if (!work.port)
        return units;
    const auto known =
        std::ranges::find_if(record.portOfUnit, [&](const auto& each) { return each.second == work.port; });
    std::erase_if(units, [](Unit unit) { return unit.part == Part::SwitchPort; });
    units.push_back(known == record.portOfUnit.end() ? untriedUnit(record, Part::SwitchPort)
                                                     : Unit{Part::SwitchPort, known->first});
    return units;
}

std::string obstacleTo(const Work& work, const CaseRecord& record)
{
    const std::vector<Unit> units = unitsIn(record, work);
    if (record.trials.empty())
        return i18n(
            "Nothing has been measured yet, so the parts that are fitted now count as the originals.");
    if (work.kind == Work::Kind::Fit && units.empty())
        return i18n("No part was named.");
    for (const Unit unit : units) {
        if (std::ranges::count(units, unit.part, &Unit::part) > 1)
            return i18n("Only one %1 can be fitted.", partNoun(record, unit.part));
        if (std::string obstacle = obstacleToFitting(record, unit); !obstacle.empty())
            return obstacle;
    }
    return {};
}

/// `work` as a step of the record. It is not Nothing.
Step stepOf(const CaseRecord& record, const Work& work)
{
    Step step{.number = static_cast<int>(record.steps.size()) + 1,
              .kind = work.kind == Work::Kind::Fit ? StepKind::Fit : StepKind::Reseat,
              .title = i18n("Reseat"),
              .instruction = i18nc("a clause as a sentence", "%1.", workText(record, work)),
              .reason = i18n("The technician said so.")};
    if (work.kind == Work::Kind::Reboot) {
        step.kind = StepKind::Confirm;
        step.id = step_id::rebooted;
        step.title = i18n("Reboot");
    }
    if (work.kind != Work::Kind::Fit)
        return step;
    std::vector<std::string> titles;
    for (const Unit unit : unitsIn(record, work)) {
        const bool isMove = unit.part == Part::SwitchPort;
        if (const auto known = record.portOfUnit.find(unit.number); isMove)
            step.port = known == record.portOfUnit.end() ? work.port : known->second;
        step.unit ? void(step.also.push_back(unit)) : void(step.unit = unit);
        step.neighbour = step.neighbour.empty() ? lenderOf(record, unit.part) : step.neighbour;
        titles.push_back(titleOf(record, {.unit = unit, .port = isMove ? step.port : std::nullopt}));
    }
    step.title = listText(titles);
    return step;
}

/// On a link that doesn't drop by itself, that shows that it was unplugged.
bool droppedDuring(const StepRecord& step, const CaseRecord& record, const Reasoning& reasoning)
{
    const Instant until = step.answer ? step.answer->at : record.lastAt;
    return !reasoning.symptoms().wentDown && std::ranges::any_of(record.linkChanges, [&](const auto& change) {
        return change.at > step.askedAt && change.at <= until && change.value.state == PortState::Down;
    });
}

class Corrector {
public:
    Corrector(const CaseRecord& record, const Reasoning& reasoning) : m_record(record), m_reasoning(reasoning)
    {
    }

    Result<Events> operator()(const correction::Did& did) const
    {
        if (did.work.kind == Work::Kind::Nothing)
            return badInput(i18n("Nothing was done."), i18n("Do the step, or say that you can't."));
        if (const std::string obstacle = obstacleTo(did.work, m_record); !obstacle.empty())
            return badInput(obstacle, "");
        Events events = goingOn();
        if (m_record.openTrial() && !m_record.verdict)
            events.emplace_back(
                event::TrialEnded{Outcome::Unusable, i18n("The link was handled during the trial.")});
        events.emplace_back(event::Did{stepOf(m_record, did.work), handsFreeSince()});
        return events;
    }

    Result<Events> operator()(const correction::Amend& amend) const
    {
        if (const std::string obstacle = obstacleToAmending(m_record, amend.step, amend.work);
            !obstacle.empty())
            return badInput(obstacle, "");
        Events events = goingOn();
        const StepRecord& step = m_record.steps[static_cast<std::size_t>(amend.step) - 1];
        // No swap, but the plugs were out, which can cure a contact.
        const bool wasReplugged = amend.work.kind == Work::Kind::Nothing && step.done() &&
                                  step.step.kind == StepKind::Fit &&
                                  droppedDuring(step, m_record, m_reasoning);
        const Work work = wasReplugged ? Work{Work::Kind::Reseat} : amend.work;
        events.emplace_back(event::Amended{amend.step, work.kind == Work::Kind::Nothing
                                                           ? std::nullopt
                                                           : std::optional(stepOf(m_record, work))});
        return events;
    }

    Result<Events> operator()(correction::Undo /*undo*/) const
    {
        const auto last = std::find_if(m_record.steps.rbegin(), m_record.steps.rend(), [](const auto& each) {
            return each.step.physical() && each.answer && !each.undone;
        });
        if (last == m_record.steps.rend())
            return badInput(i18n("No step with the hands has been answered."), "");
        if (obstacleToAmending(m_record, last->step.number, {}).empty())
            return (*this)(correction::Amend{last->step.number});
        // The link showed the swap, so it is as before only because the old part went back.
        return (*this)(correction::Did{{Work::Kind::Fit, unitsChanged(last->fitted, last->fittedBefore)}});
    }

    Result<Events> operator()(const correction::Cannot& cannot) const
    {
        const Step* step = m_record.pendingStep();
        if (!step)
            return badInput(i18n("No step is waiting."), "");
        Events events{event::Answered{.why = step->physical() ? cannot.why : std::nullopt}};
        const bool oldPartWentBack = cannot.why == Hindrance::NoReach && step->kind == StepKind::Fit &&
                                     !linkStayedUp(m_record, m_record.steps.back(), m_record.lastAt);
        if (oldPartWentBack ||
            (step->physical() && droppedDuring(m_record.steps.back(), m_record, m_reasoning)))
            events.emplace_back(event::Did{stepOf(m_record, {Work::Kind::Reseat}), handsFreeSince()});
        return events;
    }

    Result<Events> operator()(const correction::OwnStep& own) const
    {
        if (openRequest(m_record))
            return badInput(i18n("The helpdesk has asked for a step."), i18n("Accept or decline it first."));
        const Request request{own.action.fit ? StepKind::Fit : StepKind::Reseat, own.action.fit};
        for (const std::string& obstacle : {request.unit ? obstacleToFitting(m_record, *request.unit) : "",
                                            lt::obstacleTo(request, m_record)})
            if (!obstacle.empty())
                return badInput(obstacle, "");
        Events events = goingOn();
        const std::string id = "own-" + std::to_string(m_record.messages.size());
        events.emplace_back(event::MessageReceived{{.id = id, .request = request}});
        events.emplace_back(event::RequestAnswered{id, true});
        return events;
    }

    Result<Events> operator()(const correction::Spares& told) const
    {
        Kit kit = m_record.opening.kit;
        for (const Part part : valuesOf<Part>()) {
            const int count = told.counts[part].value_or(kit.spares[part]);
            if (count == kit.spares[part])
                continue;
            if (const std::string obstacle = obstacleToFitting(m_record, {part, std::max(count, 2)});
                count > 0 && !obstacle.empty())
                return badInput(obstacle, "");
            // The modules of other cages are numbered after the spare ones.
            if (part == Part::SwitchModule && kit.modulesStayInCages &&
                lastUnit(m_record, Part::SwitchPort) > 0)
                return badInput(i18n("The switch's spare modules can't be changed after a move."), "");
            kit.spares[part] =
                count < 0 ? count : std::max(count, std::min(usedUnits(part), kit.spares[part]));
        }
        if (const auto fault = faultIn(kit))
            return badInput(i18nc("a clause as a sentence", "%1.", capitalised(*fault)), "");
        Events events = goingOn();
        events.emplace_back(event::SparesChanged{kit.spares});
        return events;
    }

    Result<Events> operator()(const correction::SoakMore& more) const
    {
        if (more.seconds < 0 || more.seconds > mostSoakSeconds)
            return badInput(i18n("A soak can be made longer by up to a day."), "");
        if (m_record.openWatch() || (more.seconds == 0 && (m_record.verdict || !m_record.openTrial())))
            return badInput(i18n("No soak is under way."), "");
        if (more.seconds == 0)
            return Events{event::SoakWished{{.skipped = true}}};
        const bool soaking = m_record.openTrial() && !m_record.verdict;
        Events events = goingOn();
        events.push_back(
            soakFor(more.seconds + (soaking ? static_cast<int>(m_reasoning.soakLeft().count()) : 0)));
        return events;
    }

    Result<Events> operator()(correction::GoOn /*goOn*/) const
    {
        Events events = goingOn();
        // The link may have changed since the verdict, so it is looked at again before another one.
        const auto look = std::clamp(m_record.opening.settings.longestQuietSpell, Seconds(10), Seconds(60));
        if (m_record.verdict)
            events.push_back(soakFor(static_cast<int>(look.count())));
        return events;
    }

private:
    int usedUnits(Part part) const
    {
        int used = m_record.fitted[part];
        for (const StepRecord& each : m_record.steps)
            used = std::max(used, each.fitted[part]);
        return used;
    }

    Instant handsFreeSince() const
    {
        if (const Step* step = m_record.pendingStep(); step && step->physical())
            return m_record.steps.back().askedAt;
        const auto first = std::ranges::find_if(m_record.trials, [&](const Trial& trial) {
            return trial.stepsBefore >= m_record.stepsUpToHandling;
        });
        return first == m_record.trials.end() ? m_record.steps.back().askedAt : first->start.from;
    }

    EventKind soakFor(int seconds) const
    {
        // Acceptance soaks count once the case goes on.
        for (auto trial = m_record.trials.rbegin();
             trial != m_record.trials.rend() && trial->start.acceptance; ++trial)
            seconds += trial->start.setup == m_record.fitted ? trial->seconds : 0;
        return event::SoakWished{{m_reasoning.investigation().log().now().seconds + seconds}};
    }

    /// Nothing in an open case.
    Events goingOn() const
    {
        Events events;
        if (!m_record.verdict)
            return events;
        if (m_record.openTrial())
            events.emplace_back(endingOf(m_record, m_reasoning));
        events.emplace_back(event::Reopened{});
        // Or a case that ran out of time would end again at once.
        constexpr int moreMinutes = 60;
        const Investigation& investigation = m_reasoning.investigation();
        Kit kit = m_record.opening.kit;
        kit.minutesAtHand = static_cast<int>(investigation.log().secondsSpent / 60) + moreMinutes;
        if (*kit.minutesAtHand * 60.0 > investigation.premises().secondsAtHand())
            events.emplace_back(event::KitChanged{kit});
        return events;
    }

    const CaseRecord& m_record;
    const Reasoning& m_reasoning;
};

} // namespace

Result<std::vector<EventKind>> eventsFor(const Correction& correction, const CaseRecord& record,
                                         const Reasoning& reasoning)
{
    return std::visit(Corrector(record, reasoning), correction);
}

std::vector<Work> likelyWork(const CaseRecord& record, const Setup& before)
{
    std::vector<Work> all{{Work::Kind::Reseat}};
    const auto add = [&](std::vector<Unit> units) {
        if (Work work{Work::Kind::Fit, std::move(units)}; obstacleTo(work, record).empty())
            all.push_back(std::move(work));
    };
    for (const Part part : valuesOf<Part>())
        for (int number = 0; number <= lastUnit(record, part) + 1; ++number)
            if (number != before[part])
                add({{part, number}});
    add({untriedUnit(record, Part::Cable), untriedUnit(record, Part::SwitchPort)});
    all.push_back({Work::Kind::Reboot});
    return all;
}

std::string workText(const CaseRecord& record, const Work& work)
{
    switch (work.kind) {
    case Work::Kind::Nothing:
        return i18n("Did nothing");
    case Work::Kind::Reseat:
        return i18n("Only cleaned or reseated");
    case Work::Kind::Reboot:
        return i18n("Only rebooted the node");
    case Work::Kind::Fit:
        break;
    }
    std::vector<std::string> changes;
    for (const Unit unit : unitsIn(record, work)) {
        const bool isNamed = unit.original() || !portTextOfUnit(record, unit.number).empty();
        changes.push_back(unit.part != Part::SwitchPort ? i18n("fitted %1", unitText(record, unit))
                          : work.port                   ? i18n("moved to %1", farPortText(record, *work.port))
                          : isNamed || !record.originalFarEnd() ? i18n("moved to %1", unitText(record, unit))
                                                                : i18n("moved to another port"));
    }
    return capitalised(listText(changes));
}

std::string obstacleToAmending(const CaseRecord& record, int number, const Work& work)
{
    const StepRecord* step = number >= 1 && std::cmp_less_equal(number, record.steps.size())
                                 ? &record.steps[static_cast<std::size_t>(number) - 1]
                                 : nullptr;
    if (!step || !canBeCorrected(*step))
        return i18n("Step %1 is no step with the hands that has been answered.", number);
    if (std::string obstacle = obstacleTo(work, record); !obstacle.empty())
        return obstacle;
    const Setup really = work.kind == Work::Kind::Fit
                             ? setupAfter(stepOf(record, work), step->fittedBefore, record.opening.kit)
                             : step->fittedBefore;
    for (const Unit unit : unitsChanged(really, step->fitted))
        if (linkShowed(record, *step, unit.part))
            return i18n("After step %1, the link itself showed %2.", number, unitText(record, unit));
    return {};
}

bool canBeCorrected(const StepRecord& step)
{
    return step.answer && (step.step.physical() || step.step.id == step_id::rebooted);
}

std::vector<Action> ownSteps(const CaseRecord& record)
{
    std::vector<Action> all;
    if (lt::obstacleTo(Request{StepKind::Reseat}, record).empty())
        all.emplace_back();
    const Stock stock = stockOf(record);
    for (const Part part : valuesOf<Part>()) {
        const int newest =
            std::max(record.fitted[part], std::min(lastUnit(record, part) + 1, stock.spares[part]));
        for (Unit unit{part}; unit.number <= newest; ++unit.number)
            if (obstacleToFitting(record, unit).empty() &&
                lt::obstacleTo(Request{StepKind::Fit, unit}, record).empty())
                all.push_back({unit});
    }
    return all;
}

} // namespace lt
