#include "wizard/steps.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "wizard/stock.h"
#include "wizard/trial_text.h"

#include <fmt/core.h>

namespace lt {
namespace {

Step confirmStep(std::string_view id, std::string title, std::string instruction, std::string reason)
{
    return {.kind = StepKind::Confirm,
            .id = std::string(id),
            .title = std::move(title),
            .instruction = std::move(instruction),
            .reason = std::move(reason)};
}

std::string moveInstruction(const CaseRecord& record, const Step& step)
{
    const auto from = portFor(record, record.fitted[Part::SwitchPort]);
    const char* back = step.unit->original() ? " back" : "";
    const Kit& kit = record.opening.kit;
    const char* what = !kit.optics ? "cable" : kit.modulesStayInCages ? "fibre" : "fibre with its module";
    if (!from || !step.port) {
        if (step.unit->original())
            return fmt::format("At the switch, move the {} back to the port it was in at the start.", what);
        return fmt::format(
            "At the switch, move the {} to a free port that is set up like the old one (spare port {}).",
            what, step.unit->number);
    }
    if (!step.neighbour.empty())
        return fmt::format("At {}, exchange the plugs in port {} and port {}{}.", endText(record, End::Far),
                           *from, *step.port, step.unit->original() ? " again" : "");
    return fmt::format("Move the {}{} from {} port {} to port {}.", what, back, endText(record, End::Far),
                       *from, *step.port);
}

std::string swapInstruction(const CaseRecord& record, const Step& step)
{
    const Unit unit = *step.unit;
    const std::string noun = partNoun(record, unit.part);
    if (!step.neighbour.empty())
        return fmt::format(unit.original()
                               ? fmt::runtime("Give {1} its {0} back, and put this link's own {0} in again.")
                               : fmt::runtime("Exchange this link's {0} with that of {1}, at both ends."),
                           noun, step.neighbour);
    const std::string swap =
        unit.original() ? fmt::format("put the original {} back", noun)
        : record.fitted[unit.part] == 0
            ? fmt::format("replace the {} with {}, and label the original", noun, unitText(record, unit))
            : fmt::format("fit {}", unitText(record, unit));
    if (unit.part == Part::Nic)
        return fmt::format("Shut {} down, {}. Then start it again.", endText(record, End::Near), swap);
    return capitalised(swap) + (unit.part == Part::Cable ? ". Use the same two ports." : ".");
}

std::string purposeOf(const CaseRecord& record, const Reasoning& reasoning, const Action& action)
{
    const Investigation& investigation = reasoning.investigation();
    if (!action.fit)
        return investigation.history().stretches.size() == 1
                   ? "A dirty or loose connector looks just like a bad part, and needs no return."
                   : "A stubborn contact must be ruled out before a part is blamed.";

    const Unit unit = *action.fit;
    const std::string noun = partNoun(record, unit.part);
    const bool suspected = investigation.belief().chanceBad({unit.part, 0}) > 0.5;
    const bool faultIsGone = investigation.belief().chanceActive() < 0.5;
    if (unit.original() && stockOf(record).borrowed[unit.part])
        return "What was borrowed goes back.";
    if (unit.original() && suspected)
        return fmt::format("If the fault returns with the original {}, that proves it: the handling alone "
                           "may have cured a contact.",
                           noun);
    if (unit.original())
        return faultIsGone
                   ? fmt::format(
                         "The original {} looks good, so it goes back in use and gets a test of its own.",
                         noun)
                   : fmt::format("The swap didn't help, so the original {} goes back in use.", noun);
    if (suspected && investigation.history().everFitted(unit))
        return fmt::format("The original {} is the suspect, so the link is left on the spare.", noun);
    if (record.fitted[unit.part] != 0)
        return "Spares can be bad too, and a second one rules that out.";
    return fmt::format("If the fault goes away, the {} is the suspect.", noun);
}

std::string titleOf(const CaseRecord& record, const Step& step)
{
    const Unit unit = *step.unit;
    if (step.port)
        return fmt::format(unit.original() ? fmt::runtime("Back to port {}") : fmt::runtime("Port {}"),
                           *step.port);
    const std::string noun = partNoun(record, unit.part);
    if (unit.original())
        return "Original " + noun;
    if (!step.neighbour.empty())
        return "Borrowed " + noun;
    return unit.number == 1 ? "Spare " + noun : fmt::format("Spare {} {}", noun, unit.number);
}

} // namespace

Step stepFor(const CaseRecord& record, const Reasoning& reasoning, const Action& action)
{
    Step step{.kind = action.fit ? StepKind::Fit : StepKind::Reseat, .unit = action.fit};
    step.reason = purposeOf(record, reasoning, action);
    if (!record.trials.empty() && record.trials.back().stepsBefore + 1 >= record.steps.size() &&
        record.trials.back().start.setup == record.fitted)
        step.reason = lastTrialText(record) + " " + step.reason;
    if (!action.fit) {
        step.title = "Reseat";
        step.instruction =
            fmt::format("Unplug both ends of the {}, inspect and clean them, then plug both back in.",
                        partNoun(record, Part::Cable));
        return step;
    }
    if (const Stock stock = stockOf(record); stock.borrowed[action.fit->part])
        step.neighbour = stock.neighbour->neighbour;
    const bool isMove = action.fit->part == Part::SwitchPort;
    if (isMove)
        step.port = portFor(record, action.fit->number);
    step.title = titleOf(record, step);
    step.instruction = isMove ? moveInstruction(record, step) : swapInstruction(record, step);
    return step;
}

Step backToBackStep(const CaseRecord& record)
{
    const Target& target = record.opening.target;
    return confirmStep(
        step_id::backToBack, "Back to back?",
        fmt::format("Confirm that the cable runs straight from {} to {}, with no switch between.",
                    target.host, target.peer),
        "Only then is a lost packet this link's doing, and the peer's port its far end. Through a switch, "
        "the direction away from the node stays unmeasured.");
}

Step borrowNeighbourStep(const CaseRecord& record)
{
    const SwitchPort neighbour = *stockOf(record).neighbour;
    Step step = confirmStep(
        step_id::borrowNeighbour, "Borrow a link?",
        fmt::format("Confirm that {} (port {}) runs no jobs and may lose its link.", neighbour.neighbour,
                    neighbour.number),
        "With no spare at hand, its healthy link can stand in for one. Everything is put back afterwards.");
    step.neighbour = neighbour.neighbour;
    return step;
}

Step checkPlugsStep(const std::string& trouble)
{
    return confirmStep(step_id::checkPlugs, "Check plugs",
                       "Check that both plugs are pushed in until they latch.",
                       trouble + " A link like that can't be compared with the baseline.");
}

Step counterStuckStep(const CaseRecord& record, const StuckCounter& stuck)
{
    const auto endpoint =
        stuck.end == End::Near ? record.current->nearEnd : record.link().farEnd.value_or(Endpoint{});
    const Endpoint& near = record.current->nearEnd;
    std::string reason = fmt::format(
        "{} is stuck at its maximum of {}, so it can't show new errors. The case keeps that value.",
        stuck.name, groupedDigits(*record.counters[stuck.end].at(stuck.name).value));
    if (endpoint.lid)
        reason +=
            fmt::format(" As root on {}, this clears the port's counters: perfquery -C {} -P {} -R {} {}",
                        near.node, near.device, near.port, *endpoint.lid, endpoint.port);
    return confirmStep(step_id::counterStuck, "Clear counter",
                       fmt::format("Clear the error counters of {}.", endpointText(endpoint)), reason);
}

Step wrongSwitchStep(const CaseRecord& record, const Endpoint& found)
{
    return confirmStep(step_id::wrongSwitch, "Wrong switch",
                       fmt::format("Plug the {} into {}.", partNoun(record, Part::Cable),
                                   unitText(record, {Part::SwitchPort, record.fitted[Part::SwitchPort]})),
                       fmt::format("The link came up on {} instead.", endpointText(found)));
}

} // namespace lt
