#include "wizard/steps.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "safety/other_links.h"
#include "wizard/stock.h"
#include "wizard/trial_text.h"

#include <fmt/core.h>

namespace lt {
namespace {

Step enterStep(Step step)
{
    step.kind = StepKind::Enter;
    return step;
}

std::string moveInstruction(const CaseRecord& record, const Step& step)
{
    const std::string from = portTextOfUnit(record, record.fitted[Part::SwitchPort]);
    const std::string to =
        step.port ? farPortText(record, *step.port) : portTextOfUnit(record, step.unit->number);
    const Kit& kit = record.opening.kit;
    const std::string what = std::string(!kit.optics              ? "cable"
                                         : kit.modulesStayInCages ? "fibre"
                                                                  : "fibre with its module") +
                             (step.unit->original() ? " back" : "");
    if (to.empty() && step.unit->original())
        return fmt::format("At the switch, move the {} to the port it was in at the start.", what);
    if (to.empty())
        return fmt::format(
            "At the switch, move the {} to a free port that is set up like the old one (spare port {}).",
            what, step.unit->number);
    if (from.empty() || !record.originalFarEnd())
        return fmt::format("At the switch, move the {} to {}.", what, to);
    if (!step.neighbour.empty())
        return fmt::format("At {}, exchange the plugs in {} and {}{}.", endText(record, End::Far), from, to,
                           step.unit->original() ? " again" : "");
    return fmt::format("Move the {} from {} {} to {}.", what, endText(record, End::Far), from, to);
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
    if (step.port) {
        const std::string label = farPortLabel(record, *step.port).printed;
        return (unit.original() ? "Back to port " : "Port ") + label;
    }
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
    if (!record.trials.empty() && record.trials.back().stepsBefore >= record.stepsUpToHandling &&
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
    if (const auto sharers = linksInCageOf(record, neighbour.number); !sharers.empty())
        step.instruction += fmt::format(" So must {}, in the same plug.", listText(sharers));
    step.neighbour = neighbour.neighbour;
    return step;
}

Step checkPlugsStep(const std::string& trouble)
{
    return confirmStep(step_id::checkPlugs, "Check plugs",
                       "Check that both plugs are pushed in until they latch.",
                       trouble + " A link like that can't be compared with the baseline.");
}

Step condemnedSpareStep(const CaseRecord& record, Unit spare, const std::string& known)
{
    return confirmStep(
        step_id::condemnedSpare, "Bad spare?",
        fmt::format("{} has failed before. Test with it all the same?", capitalised(unitText(record, spare))),
        known + " Say no to set it aside.");
}

Step freePortStep(const CaseRecord& record, Unit port)
{
    Step step = enterStep(
        confirmStep(step_id::freePort, "Free port", "Type the name of a free port on the switch.",
                    record.current->fabric != Fabric::Ethernet
                        ? "As it is printed there. It must be enabled."
                        : fmt::format("It must be configured like {}: speed, error correction, MTU and VLAN. "
                                      "No trial counts until traffic flows through it.",
                                      unitText(record, {Part::SwitchPort}))));
    step.unit = port;
    return step;
}

Step remapStep(const CaseRecord& record)
{
    return confirmStep(
        step_id::remap, "Run mapper", "Run the mapper again, as root, on one node.",
        "Routes don't follow a moved cable here, so no test counts before that. The command: " +
            record.current->remapCommand);
}

Step serialUnchangedStep(const CaseRecord& record, Unit unit, const std::string& seen)
{
    return confirmStep(step_id::serialUnchanged, "Same serial",
                       fmt::format("Make sure that {} is fitted now.", unitText(record, unit)),
                       seen + " Say no if it is still the part from before.");
}

Step switchCountersStep(const CaseRecord& record)
{
    return enterStep(confirmStep(
        step_id::switchCounters, "Switch count",
        fmt::format("Type the CRC error count of {}, as the switch shows it now.",
                    unitText(record, {Part::SwitchPort, record.fitted[Part::SwitchPort]})),
        record.openTrial() ? "The count so far tells whether the switch has received errors in this trial."
                           : "The switch can't be read from the node, and only it sees errors on the way "
                             "there. Its tool's output can be pasted too."));
}

Step wrongCableStep(std::string alarm)
{
    return confirmStep(step_id::wrongCable, "Wrong cable", std::move(alarm),
                       "That link is not part of this case. If it went down by itself, the case can go on "
                       "without it.");
}

Step wrongSwitchStep(const CaseRecord& record, const Endpoint& found)
{
    return confirmStep(step_id::wrongSwitch, "Wrong switch",
                       fmt::format("Plug the {} into {}.", partNoun(record, Part::Cable),
                                   unitText(record, {Part::SwitchPort, record.fitted[Part::SwitchPort]})),
                       fmt::format("The link came up on {} instead.", endpointText(found)));
}

} // namespace lt
