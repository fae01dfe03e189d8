#include "wizard/handling.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "wizard/serials.h"

#include <algorithm>

namespace lt {

const StepRecord* lastHandling(const CaseRecord& record)
{
    return record.stepsUpToHandling > 0 ? &record.steps[record.stepsUpToHandling - 1] : nullptr;
}

bool askedSinceHandling(const CaseRecord& record, std::string_view id)
{
    return std::any_of(record.steps.begin() + static_cast<long>(record.stepsUpToHandling), record.steps.end(),
                       [id](const StepRecord& each) { return each.step.id == id && !each.withdrawn; });
}

int trialsSinceHandling(const CaseRecord& record)
{
    const auto steps = record.stepsUpToHandling;
    return static_cast<int>(
        std::count_if(record.trials.begin(), record.trials.end(),
                      [steps](const Trial& trial) { return trial.stepsBefore >= steps; }));
}

bool stepIsObserved(const CaseRecord& record, const StepRecord& step)
{
    const LinkState link = record.link();
    if (step.step.kind != StepKind::Fit || link.state != PortState::Active || foreignFarEnd(record))
        return false;
    if (step.step.unit->part == Part::SwitchPort) {
        if (!link.farEnd || step.step.port)
            return link.farEnd && link.farEnd->port == step.step.port;
        // The port wasn't named, as on a switch that is known only through LLDP.
        const auto before =
            std::find_if(record.linkChanges.rbegin(), record.linkChanges.rend(),
                         [&](const auto& change) { return change.at < step.askedAt && change.value.farEnd; });
        return before != record.linkChanges.rend() && before->value.farEnd->port != link.farEnd->port;
    }
    const std::string& guid = record.current->nearEnd.hardwareId();
    if (step.step.unit->part == Part::Nic && !guid.empty() && !step.adapterId.empty() &&
        guid != step.adapterId)
        return true;
    return newSerialShows(record, step);
}

std::string unaskedChangeAlarm(const CaseRecord& record)
{
    const Step* step = record.pendingStep();
    const auto found = record.link().farEnd;
    if (!step || !step->physical())
        return {};
    if (const auto part = partChangedUnasked(record))
        return i18n("The serial number shows another %1, which this step doesn't ask for. Put the last one "
                    "back, or say Done to go on with this one.",
                    partNoun(record, *part));
    const auto from = record.portOfUnit.find(record.fitted[Part::SwitchPort]);
    if (!found || from == record.portOfUnit.end())
        return {};
    const int meant = step->port.value_or(from->second);
    if (foreignFarEnd(record))
        return i18n("The link came up on %1, which is another switch. Plug it into %2 %3.",
                    endpointText(*found), endText(record, End::Far), farPortText(record, meant));
    const bool anyFreePort = step->unit && step->unit->part == Part::SwitchPort && !step->port;
    if (found->port == meant || found->port == from->second || anyFreePort)
        return {};
    return i18n("The link came up on %1 %2, not on %3. Move it, or say Done to go on with %2.",
                endText(record, End::Far), farPortText(record, found->port), farPortText(record, meant));
}

std::optional<Setup> setupByGuid(const CaseRecord& record)
{
    const std::string& guid = record.current->nearEnd.hardwareId();
    const int believed = record.fitted[Part::Nic];
    std::map<int, std::string> known{{0, record.original->nearEnd.hardwareId()}};
    for (const Trial& trial : record.trials)
        known.emplace(trial.start.setup[Part::Nic], trial.adapterId);
    // The same GUID after a swap is for the technician to explain, as is the same serial number.
    if (guid.empty() || !known.contains(believed) || known[believed].empty() || known[believed] == guid)
        return std::nullopt;
    const auto same = std::ranges::find_if(known, [&](const auto& each) { return each.second == guid; });
    Setup setup = record.fitted;
    setup[Part::Nic] = same == known.end() ? known.rbegin()->first + 1 : same->first;
    return setup;
}

std::optional<Endpoint> lastFarEnd(const CaseRecord& record)
{
    const auto seen =
        std::find_if(record.linkChanges.rbegin(), record.linkChanges.rend(),
                     [](const Timed<LinkState>& change) { return change.value.farEnd.has_value(); });
    return seen == record.linkChanges.rend() ? std::nullopt : seen->value.farEnd;
}

std::optional<Problem> otherMachineIn(const LinkDescription& found, const CaseRecord& record)
{
    const std::string guid = record.current ? record.current->nearEnd.hardwareId() : "";
    if (guid.empty() || found.nearEnd.hardwareId().empty() || found.nearEnd.hardwareId() == guid)
        return std::nullopt;
    const auto swapsAdapter = [](const Step* step) {
        return step && step->unit && step->unit->part == Part::Nic;
    };
    const StepRecord* handling = lastHandling(record);
    const bool swapIsDue =
        swapsAdapter(record.pendingStep()) ||
        (handling && swapsAdapter(&handling->step) && trialsSinceHandling(record) == 0) ||
        (record.verdict && std::ranges::count(record.verdict->value.conclusion.parts, Part::Nic) > 0);
    // Another adapter on the same switch port is the same node, with its adapter replaced.
    const auto expected = lastFarEnd(record);
    if (expected && found.link.farEnd ? expected->samePortAs(*found.link.farEnd) : swapIsDue)
        return std::nullopt;
    return Problem{
        i18n("%1 leads to another machine than before: its adapter is %2, and the case is about %3.",
             record.opening.target.host, found.nearEnd.hardwareId(), guid),
        i18n("Connect with the ssh_config that the case began with. If the adapter was replaced, plug "
             "it into the same switch port, or start a new case."),
        true};
}

std::optional<Endpoint> foreignFarEnd(const CaseRecord& record)
{
    const auto found = record.link().farEnd;
    return isOtherSwitch(record, found) ? found : std::nullopt;
}

std::string wrongSwitchText(const Endpoint& found)
{
    return i18n("The link came up on %1, which is not the switch it was on.", endpointText(found));
}

std::optional<event::Corrected> correctionFor(const CaseRecord& record)
{
    const auto found = record.link().farEnd;
    if (!found || foreignFarEnd(record))
        return std::nullopt;
    const auto& ports = record.portOfUnit;
    const int believed = record.fitted[Part::SwitchPort];
    const auto same = std::find_if(ports.begin(), ports.end(),
                                   [&](const auto& entry) { return entry.second == found->port; });
    if (same != ports.end() && same->first == believed)
        return std::nullopt;

    // A port that no trial has used yet can take the place of the one that was asked for.
    const bool tried =
        std::any_of(record.trials.begin(), record.trials.end(), [believed](const Trial& trial) {
            return trial.start.setup[Part::SwitchPort] == believed;
        });
    int unit = believed;
    if (same != ports.end())
        unit = same->first;
    else if (tried && ports.contains(believed))
        unit = ports.rbegin()->first + 1;
    return event::Corrected{record.opening.kit.withFitted(record.fitted, {Part::SwitchPort, unit}),
                            found->port};
}

std::string newLinkTrouble(const CaseRecord& record, const Symptoms& symptoms)
{
    const LinkState link = record.link();
    const Fabric fabric = record.original->fabric;
    const auto full = fullRate(*record.original);
    if (link.state == PortState::Training)
        return i18n("The link has a signal, but didn't become active.");
    if (link.state != PortState::Active)
        return symptoms.wentDown ? "" : i18n("The link didn't come back up.");
    if (link.rate && full && !link.rate->atLeast(*full) && !symptoms.degraded && !symptoms.wentDown)
        return i18n("The link came back at %1 instead of %2.", rateText(*link.rate, fabric),
                    rateText(*full, fabric));
    return {};
}

} // namespace lt
