#include "casefile/amending.h"

#include "base/i18n.h"

#include <algorithm>
#include <utility>

namespace lt {
namespace {

void takeAnswerBack(StepRecord& step)
{
    step.answer.reset();
    step.withdrawn = true;
}

/// The number of the last step with the hands among the first `count`, or 0.
std::size_t lastHandlingIn(const CaseRecord& record, std::size_t count)
{
    while (count > 0 && !(record.steps[count - 1].step.physical() && record.steps[count - 1].done()))
        --count;
    return count;
}

/// After step `number`, `now` was in the place of unit `was`, until that part was changed again.
void carryOn(CaseRecord& record, std::size_t number, int was, Unit now)
{
    const Part part = now.part;
    const auto relabel = [&](Setup& setup) { setup[part] = setup[part] == was ? now.number : setup[part]; };
    Setup unknown;
    unknown.values.fill(-1);
    std::size_t last = number;
    for (; last < record.steps.size() && record.steps[last].fittedBefore[part] == was; ++last) {
        StepRecord& later = record.steps[last];
        relabel(later.fittedBefore);
        if (later.done() && (later.fitted[part] != was ||
                             setupAfter(later.step, unknown, record.opening.kit)[part] != unknown[part]))
            break;
        relabel(later.fitted);
    }
    for (Trial& trial : record.trials)
        if (trial.stepsBefore >= number && trial.stepsBefore <= last)
            relabel(trial.start.setup);
    for (PartInspection& inspection : record.inspections)
        if (inspection.stepsBefore >= number && inspection.stepsBefore <= last)
            relabel(inspection.setup);
    if (last == record.steps.size())
        relabel(record.fitted);
}

/// Names the trials after step `number` for what was really changed.
void renameTrials(CaseRecord& record, std::size_t number)
{
    Setup before;
    std::size_t stepsBefore = 0;
    for (Trial& trial : record.trials) {
        const auto changed = unitsChanged(std::exchange(before, trial.start.setup), trial.start.setup);
        const std::size_t handling = lastHandlingIn(record, trial.stepsBefore);
        const bool followsStep = std::exchange(stepsBefore, trial.stepsBefore) < number || handling <= number;
        if (trial.stepsBefore < number || (changed == trial.changed && !followsStep))
            continue;
        trial.changed = changed;
        trial.start.basis = Basis::Stated;
        if (trial.end && trial.end->setAside &&
            trial.start.setup[trial.end->setAside->part] != trial.end->setAside->number)
            trial.end->setAside.reset();
        if (!trial.start.watch)
            trial.start.name = handling < number                      ? i18n("No change")
                               : handling > number && changed.empty() ? i18n("Reseat")
                                                                      : record.steps[handling - 1].step.title;
    }
}

} // namespace

std::vector<Unit> unitsOf(const Step& step)
{
    if (!step.physical() || !step.unit)
        return {};
    std::vector<Unit> units = step.also;
    units.insert(units.begin(), *step.unit);
    return units;
}

Setup setupAfter(const Step& step, Setup before, const Kit& kit)
{
    for (const Unit unit : unitsOf(step))
        before = kit.withFitted(before, unit);
    return before;
}

void notePort(CaseRecord& record, const Step& step)
{
    for (const Unit unit : unitsOf(step))
        if (unit.part == Part::SwitchPort && step.port)
            record.portOfUnit[unit.number] = *step.port;
}

void noteSpares(CaseRecord& record, const Step& step)
{
    for (const Unit unit : step.neighbour.empty() ? unitsOf(step) : std::vector<Unit>()) {
        int& spares = record.opening.kit.spares[unit.part];
        spares = std::clamp(unit.number, spares, mostSpares);
    }
}

void reopen(CaseRecord& record)
{
    if (const auto verdict = std::exchange(record.verdict, std::nullopt)) {
        record.withdrawnVerdicts.push_back(*verdict);
        record.reopening = {record.trials.size(), record.inspections.size()};
        record.soak = {};
        ++record.corrections;
        // What an acceptance soak showed is evidence from now on.
        for (Trial& trial : record.trials)
            trial.start.acceptance = false;
        const auto since = record.trials.empty() ? 0 : record.trials.back().stepsBefore;
        for (StepRecord& step : std::span(record.steps).subspan(std::max(since, record.stepsUpToHandling)))
            if (step.refused() && !step.step.physical())
                takeAnswerBack(step);
    }
    if (record.pendingStep())
        record.steps.back().withdrawn = true;
}

void amend(CaseRecord& record, const event::Amended& amended)
{
    const auto number = static_cast<std::size_t>(amended.step);
    if (number < 1 || number > record.steps.size() || !record.steps[number - 1].answer)
        return;
    StepRecord& step = record.steps[number - 1];
    const bool takesNoBack = step.refused() && !amended.really;
    if (takesNoBack)
        takeAnswerBack(step);
    reopen(record);
    ++record.corrections;
    if (takesNoBack || !step.answer)
        return;

    step.undone = !amended.really;
    const Setup said = std::exchange(step.fitted, step.fittedBefore);
    if (amended.really) {
        step.asked = step.asked.value_or(step.step);
        step.step = *amended.really;
        step.step.number = amended.step;
        step.step.askedBy = step.asked->askedBy;
        step.answer->value = {.done = true};
        step.fitted = setupAfter(step.step, step.fittedBefore, record.opening.kit);
        noteSpares(record, step.step);
        notePort(record, step.step);
    }
    for (const Unit unit : unitsChanged(said, step.fitted))
        carryOn(record, number, said[unit.part], unit);
    record.stepsUpToHandling = lastHandlingIn(record, record.steps.size());
    record.soak = {};
    renameTrials(record, number);
}

void changeSpares(CaseRecord& record, const EnumMap<Part, int>& spares)
{
    reopen(record);
    ++record.corrections;
    const auto before = std::exchange(record.opening.kit.spares, spares);
    for (StepRecord& step : record.steps)
        if (const auto& unit = step.step.unit; step.refused() && step.step.physical() && unit &&
                                               step.answer->value.why != Hindrance::NoReach &&
                                               spares[unit->part] > before[unit->part])
            takeAnswerBack(step);
}

} // namespace lt
