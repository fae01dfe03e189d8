#include "safety/close_out.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "casefile/trial_results.h"
#include "nodetools/slurm.h"
#include "safety/node_use.h"
#include "safety/other_links.h"

#include <algorithm>
#include <utility>

namespace lt {
namespace {

std::string cablingText(const CaseRecord& record)
{
    std::vector<std::string> changes;
    for (const Unit unit : unitsChanged({}, record.fitted))
        changes.push_back(i18n("%1 in place of %2", unitText(record, unit), unitText(record, {unit.part})));
    if (const auto farEnd = record.link().farEnd; isOtherSwitch(record, farEnd))
        changes.push_back(
            i18n("%1 in place of %2", endpointText(*farEnd), unitText(record, {Part::SwitchPort})));
    if (!changes.empty())
        return i18n("The cabling has changed: %1. Update the records.", listText(changes));
    const auto farEnd = record.originalFarEnd();
    if (!farEnd)
        return i18n("The cabling is as at the start.");
    return i18n("The cabling is as at the start: %1 to %2.", endpointText(record.original->nearEnd),
                unitText(record, {Part::SwitchPort}));
}

/// From the link's first drop after the step was asked until it was up for the next trial. Where no drop
/// was seen, the time that the step took, unless the link is known to have stayed up.
std::optional<std::pair<Instant, Instant>> outageOf(const CaseRecord& record, std::size_t stepIndex)
{
    const StepRecord& step = record.steps[stepIndex];
    const auto next = std::find_if(record.trials.begin(), record.trials.end(),
                                   [&](const Trial& trial) { return trial.stepsBefore > stepIndex; });
    Instant until = next == record.trials.end() ? record.lastAt : next->start.from;
    for (const StepRecord& later : std::span(record.steps).subspan(stepIndex + 1))
        if (later.step.physical())
            until = std::min(until, later.askedAt);
    std::optional<std::pair<Instant, Instant>> seen;
    bool down = false;
    for (const auto& [at, link] : record.linkChanges) {
        if (at < step.askedAt || at > until)
            continue;
        if (down || link.state == PortState::Down)
            seen = {seen ? seen->first : at, at};
        down = seen && link.state != PortState::Active;
    }
    if (seen && down)
        seen->second = until;
    if (!seen && linkStayedUp(record, step, step.answer->at))
        return std::nullopt;
    return seen.value_or(std::pair(step.askedAt, step.answer->at));
}

std::string dropsText(const CaseRecord& record)
{
    std::vector<std::string> outages;
    std::string day;
    for (std::size_t index = 0; index < record.steps.size(); ++index) {
        const StepRecord& step = record.steps[index];
        const auto outage = step.step.physical() && step.done() ? outageOf(record, index) : std::nullopt;
        if (!outage)
            continue;
        const auto [from, until] = *outage;
        const std::string today = utcText(from, "%Y-%m-%d ");
        const std::string start =
            (std::exchange(day, today) == today ? "" : today) + utcText(from, "%H:%M:%S");
        outages.push_back(i18nc("from one time to another", "%1 to %2", start, utcText(until, "%H:%M:%S")));
    }
    if (outages.empty())
        return {};
    return i18n("For the flap monitor, these drops were ours (UTC): %1.", listText(outages));
}

std::string wrongCablesText(const CaseRecord& record)
{
    std::vector<std::string> drops;
    for (const auto& [at, link] : record.otherLinks)
        if (!link.up)
            drops.push_back(
                i18nc("a link, and when it went down", "%1 at %2", otherLinkText(record, link), utcText(at)));
    if (drops.empty())
        return {};
    std::vector<std::string> down;
    for (const auto& each : linksStillDown(record))
        down.push_back(otherLinkText(record, each.value));
    return i18n("Other links went down during the steps (UTC): %1.", listText(drops)) + " " +
           (down.empty() ? i18n("All came back.") : i18n("Not seen to come back: %1.", listText(down)));
}

std::string tapeText(const CaseRecord& record)
{
    const Conclusion& conclusion = record.verdict->value.conclusion;
    std::vector<Unit> bad = conclusion.badSpares;
    for (const Part part : conclusion.parts)
        bad.push_back({part});
    const auto farEnd = record.originalFarEnd();
    std::vector<std::string> ports;
    for (const Unit unit : bad)
        if ((unit.part == Part::SwitchPort && (!farEnd || farEnd->isSwitch)) ||
            (unit.part == Part::Nic && betweenSwitches(record)))
            ports.push_back(unitText(record, unit));
    return ports.empty() ? ""
                         : i18nc("%1: bad ports, to be covered with tape", "Tape off %1.", listText(ports));
}

bool leftWithFault(const CaseRecord& record)
{
    const auto& parts = record.verdict->value.conclusion.parts;
    const auto* last = record.trials.empty() ? nullptr : &record.trials.back();
    return std::any_of(parts.begin(), parts.end(), [&](Part part) { return record.fitted[part] == 0; }) ||
           (last && last->end && last->end->outcome == Outcome::Faulty && last->start.setup == record.fitted);
}

CloseOutItem returnToService(const CaseRecord& record)
{
    const auto use = lastNodeUse(record);
    if (!use || !use->outOfService)
        return {};
    const bool ours = use->drainReason.empty() || use->drainReason.ends_with(record.opening.id);
    const std::string node = endText(record, End::Near);
    const std::string advice =
        leftWithFault(record) ? i18n("Once the link is mended, return %1 to service with this command.", node)
                              : i18n("Return %1 to service with this command.", node);
    return {"return-to-service",
            ours ? advice : i18n("Slurm's reason for the drain is \"%1\".", use->drainReason) + " " + advice,
            tools::slurm::resumeCommand(use->slurmName)};
}

} // namespace

std::vector<CloseOutItem> closeOutOf(const CaseRecord& record)
{
    if (!record.verdict || !record.original)
        return {};
    std::vector<CloseOutItem> items{{"traffic", record.latency.empty() || record.openTrial()
                                                    ? ""
                                                    : i18n("The test traffic has stopped.")},
                                    {"cabling", cablingText(record)},
                                    {"tape-off", tapeText(record)},
                                    {"other-links", wrongCablesText(record)},
                                    {"own-drops", dropsText(record)},
                                    returnToService(record)};
    std::erase_if(items, [](const CloseOutItem& item) { return item.text.empty(); });
    return items;
}

} // namespace lt
