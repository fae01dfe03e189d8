#include "wizard/ethernet_switch.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "link/cached_counters.h"
#include "safety/other_links.h"
#include "wizard/rules.h"
#include "wizard/steps.h"

#include <algorithm>

namespace lt {
namespace {

Step switchLoginStep(const std::string& name)
{
    Step step = confirmStep(
        step_id::switchLogin, i18n("Read the switch?"),
        i18n("Confirm that %1 is your switch, and that LinkTriage may log in to it.", name),
        i18n("The name comes from LLDP, so whatever is on the cable chose it. Your SSH login or your SNMP "
             "settings are used, and nothing on the switch is changed. With no, you type the switch's "
             "counts."));
    step.neighbour = name;
    return step;
}

/// Otherwise the fault shows in a counter that no other link can raise.
bool hangsOnCrcErrors(const Symptoms& symptoms)
{
    const std::string_view leading = symptoms.leadingCounter(End::Near);
    return !symptoms.any() || leading == counter::crcErrors || leading == "port_rcv_errors";
}

/// Errors that a switch passes on outlast every cable and every port, just as a bad adapter's do.
bool mayAllBePassedOn(const CaseRecord& record, const Symptoms& symptoms)
{
    const auto farEnd = record.originalFarEnd();
    const bool direct = farEnd ? !farEnd->isSwitch : record.confirmed(step_id::backToBack) == true;
    const auto sent = record.counters[End::Far].find(counter::sendErrors);
    const Rises& atNode = symptoms.erroredSeconds[End::Near];
    return record.current->fabric == Fabric::Ethernet && !direct &&
           (sent == record.counters[End::Far].end() || !sent->second.value) && !symptoms.errs(End::Far) &&
           !symptoms.wentDown && !symptoms.degraded && atNode.of(counter::crcErrors) > 0 &&
           std::ranges::all_of(atNode, [](const Rises::Entry& each) {
               return each.first == counter::crcErrors || each.first == "port_rcv_errors";
           });
}

} // namespace

std::string agreedSwitch(const CaseRecord& record)
{
    for (auto each = record.steps.rbegin(); each != record.steps.rend(); ++each)
        if (each->step.id == step_id::switchLogin && each->answer)
            return each->done() ? each->step.neighbour : "";
    return {};
}

Seconds farEndLag(const CaseRecord& record)
{
    return record.current->switchAccess >= SwitchAccess::Sought ? CachedCounters::longestLag : Seconds(0);
}

std::string spareSettingsText(const CaseRecord& record, const Step& step)
{
    const auto& ports = linkWithSwitchPorts(record).switchPorts;
    const auto spare = std::ranges::find(ports, step.port.value_or(-1), &SwitchPort::number);
    if (spare == ports.end() || !step.unit || step.unit->original())
        return {};
    const std::string own = portTextOfUnit(record, 0);
    std::string text;
    if (!spare->toSet.empty())
        text += " " + i18n("First have the network team set up port %1 like %2: %3.", spare->label, own,
                           listText(spare->toSet));
    if (!spare->notCompared.empty())
        text += " " + i18n("These could not be compared with %1, and must be the same: %2.", own,
                           listText(spare->notCompared));
    if (spare->occupied)
        text += " " + i18n("Something is plugged into port %1. If it is a cable, leave it there and say that "
                           "you can't do this.",
                           spare->label);
    return text;
}

bool hasUnplacedErrors(const Trial& trial)
{
    const Rises& rises = trial.ends[End::Near].rises;
    // The two ends' counts are not of quite the same time.
    return rises.of(counter::unplacedErrors) > 2 + rises.of(counter::passedOnErrors) / 20;
}

std::string unplacedErrorsText(const CaseRecord& record)
{
    return i18n(
        "%1 passes on frames that another link damaged, but the node counts more CRC errors than that "
        "explains. The two can't be told apart. Repair the other link, then test this one again.",
        endText(record, End::Far));
}

std::string cutThroughDoubt(const CaseRecord& record, const Symptoms& symptoms, const Conclusion& conclusion)
{
    if (hangsOnCrcErrors(symptoms) && std::ranges::any_of(record.trials, hasUnplacedErrors))
        return unplacedErrorsText(record);
    if (std::ranges::count(conclusion.byElimination, Part::Nic) > 0 && mayAllBePassedOn(record, symptoms))
        return i18n("Only CRC errors at the node remain, and a cut-through switch passes those on from "
                    "other links. Swap the adapter, or have the switch read, to tell which it is.");
    return {};
}

namespace rules {

std::optional<Move> askToReadSwitch(const Situation& now)
{
    const LinkDescription& link = *now.record.current;
    // Typed counts that show the fault can't be compared with the switch's own.
    if (link.switchAccess != SwitchAccess::Offered || !link.link.farEnd ||
        now.record.confirmed(step_id::switchLogin).has_value() || now.reasoning.symptoms().errs(End::Far))
        return std::nullopt;
    return ask(now, switchLoginStep(link.link.farEnd->node));
}

std::optional<Move> waitForSwitch(const Situation& now)
{
    const LinkDescription& link = *now.record.current;
    const bool justAgreed = link.switchAccess == SwitchAccess::Offered && link.link.farEnd &&
                            link.link.farEnd->node == agreedSwitch(now.record);
    const bool sought =
        link.switchAccess == SwitchAccess::Sought && now.record.link().state == PortState::Active;
    return justAgreed || sought ? std::optional<Move>(move::Wait{}) : std::nullopt;
}

std::optional<Move> waitForSwitchsCounts(const Situation& now)
{
    const Trial& trial = *now.record.openTrial();
    const bool owed = farEndLag(now.record) > Seconds(0) && trial.ends[End::Far].secondsRead == 0 &&
                      now.reasoning.lastTrial().errored == 0 &&
                      now.rack.now < trial.start.from + farEndLag(now.record);
    return owed ? std::optional<Move>(move::Wait{}) : std::nullopt;
}

std::optional<Move> giveUpOnUnplacedErrors(const Situation& now)
{
    if (!hangsOnCrcErrors(now.reasoning.symptoms()) || !hasUnplacedErrors(*now.record.openTrial()))
        return std::nullopt;
    return giveUp(now, unplacedErrorsText(now.record));
}

} // namespace rules
} // namespace lt
