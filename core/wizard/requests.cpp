#include "wizard/requests.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "wizard/steps.h"
#include "wizard/stock.h"

#include <algorithm>

namespace lt {

const Message* openRequest(const CaseRecord& record)
{
    const auto found =
        std::find_if(record.messages.begin(), record.messages.end(),
                     [](const MessageRecord& each) { return each.message.request && !each.accepted; });
    return record.verdict || found == record.messages.end() ? nullptr : &found->message;
}

const Message* dueRequest(const CaseRecord& record)
{
    auto asked = std::count_if(record.steps.begin(), record.steps.end(),
                               [](const StepRecord& each) { return !each.step.askedBy.empty(); });
    for (const MessageRecord& each : record.messages)
        if (each.accepted == true && asked-- == 0)
            return &each.message;
    return nullptr;
}

std::string whyLinkLacks(Part part, const CaseRecord& record)
{
    if (isModule(part) && !record.opening.kit.optics)
        return i18n("This link has no pluggable modules.");
    if (part == Part::Nic && betweenSwitches(record))
        return i18n("A link between switches has no adapter.");
    return {};
}

std::string obstacleTo(const Request& request, const CaseRecord& record)
{
    if (request.kind == StepKind::Leave)
        return i18n("Only the reasoning can size a watch.");
    if (!Step{.kind = request.kind}.physical())
        return {};
    if (record.trials.empty())
        return i18n("The link must first be measured as it was found.");
    if (record.state() == CaseState::OnWatch)
        return i18n("The link is on watch, and nobody may touch it until the watch ends.");
    if (!request.unit)
        return {};
    const Unit unit = *request.unit;
    const Stock stock = stockOf(record);
    if (record.fitted[unit.part] == unit.number)
        return i18n("The link is on %1 already.", unitText(record, unit));
    if (std::string lacking = whyLinkLacks(unit.part, record); !lacking.empty())
        return lacking;
    if (stock.isBorrowed(unit) && (unit.number > 1 || record.confirmed(step_id::borrowNeighbour) == false))
        return i18n("There is no spare %1 at hand.", partNoun(record, unit.part));
    const auto farEnd = record.originalFarEnd();
    const bool portsAreKnown = farEnd && (!farEnd->isSwitch || !record.current->switchPorts.empty());
    if (unit.part == Part::SwitchPort && portsAreKnown && !portFor(record, unit.number))
        return i18n("No other port is free.");
    return {};
}

Step spokenStep(const Message& message)
{
    Step step = confirmStep(step_id::helpdesk, i18n("For the helpdesk"), message.text,
                            i18n("Asked for by %1.", message.author));
    step.kind = message.request->kind;
    step.askedBy = message.author;
    return step;
}

std::string authorOf(const Message& message)
{
    return message.author.empty() ? i18n("the technician") : message.author;
}

std::string reasonOfRequest(const Message& message)
{
    if (message.author.empty())
        return i18n("You chose this step.");
    return message.text.empty() ? i18n("Asked for by %1.", message.author)
                                : i18n("Asked for by %1: %2", message.author, message.text);
}

} // namespace lt
