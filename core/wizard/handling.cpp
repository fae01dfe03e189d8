#include "wizard/handling.h"

#include "base/i18n.h"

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

bool linkShowsStep(const CaseRecord& record, const StepRecord& step, const Symptoms& symptoms)
{
    const LinkState link = record.link();
    if (!step.step.physical() || link.state != PortState::Active)
        return false;
    if (step.step.port && link.farEnd)
        return link.farEnd->port == *step.step.port;
    // The node is off while its adapter is swapped, so nothing sees the link drop.
    if (step.step.unit == Unit{Part::Nic, 1} && record.current->nearEnd.guid != record.original->nearEnd.guid)
        return true;
    return !symptoms.wentDown && std::any_of(record.linkChanges.begin(), record.linkChanges.end(),
                                             [&](const Timed<LinkState>& change) {
                                                 return change.at >= step.askedAt &&
                                                        change.value.state == PortState::Down;
                                             });
}

std::optional<Endpoint> foreignFarEnd(const CaseRecord& record)
{
    auto home = record.originalFarEnd();
    auto found = record.link().farEnd;
    if (!home || !found)
        return std::nullopt;
    home->port = found->port;
    return home->samePortAs(*found) ? std::nullopt : found;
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
