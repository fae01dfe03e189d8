#include "wizard/counter_clearer.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "casefile/tool_history.h"
#include "safety/concerns.h"
#include "safety/counter_clearing.h"
#include "wizard/handling.h"
#include "wizard/steps.h"
#include "wizard/typed_source.h"
#include "wizard/typed_steps.h"

namespace lt {
namespace {

std::string counterText(const CaseRecord& record, const StuckCounter& stuck)
{
    const auto port = stuck.end == End::Near ? record.current->nearEnd : record.link().farEnd;
    return i18nc("a counter, and its port", "%1 of %2", stuck.name,
                 port ? endpointText(*port) : endText(record, stuck.end));
}

std::string stuckValueText(const CaseRecord& record, const StuckCounter& stuck)
{
    return groupedDigits(record.counters[stuck.end].at(stuck.name).value.value_or(0));
}

} // namespace

std::optional<Step> stuckCounterStep(const CaseRecord& record, const StuckCounter& stuck)
{
    if (record.confirmed(step_id::counterStuck) == false ||
        record.confirmed(step_id::clearCounter) == false || askedSinceHandling(record, step_id::counterStuck))
        return std::nullopt;
    if (isTyped(record, stuck.end))
        return clearByHandStep(record, stuck.end);
    const auto command = clearingCommand(record, stuck.end, stuck.name);
    const bool offered = askedSinceHandling(record, step_id::clearCounter);
    const auto* last = lastRunOf(record, clearingToolId);
    if (offered && last && last->value.status == 0)
        return std::nullopt;

    const std::string why =
        i18n("It is stuck at its maximum of %1, so it can't show new errors. The case keeps that value.",
             stuckValueText(record, stuck));
    Step step =
        command && !offered
            ? confirmStep(step_id::clearCounter, i18n("Clear counter?"),
                          i18n("May LinkTriage clear %1?", counterText(record, stuck)),
                          why + " " +
                              i18n("The site's monitoring will see it drop; other counters are kept."))
            : confirmStep(step_id::counterStuck, i18n("Clear counter"),
                          i18nc("a counter", "Clear %1.", counterText(record, stuck)),
                          command ? why + " " + i18n("Run this as root on the node.") : why);
    step.command = command.value_or("");
    return step;
}

void startClearing(Recorder& recorder, Rack& rack, ToolRuns& tools, const Step& step,
                   const std::optional<StuckCounter>& stuck)
{
    const CaseRecord& record = recorder.record();
    const auto command = stuck ? clearingCommand(record, stuck->end, stuck->name) : std::nullopt;
    // The port may have another address by now, and the step's own text is never run.
    if (!stuck || command != step.command)
        return;
    recorder.add(event::Noticed{{"clearing-counter", Severity::Note,
                                 i18n("Clearing %1 on request. It stood at %2.", counterText(record, *stuck),
                                      stuckValueText(record, *stuck))}});
    tools.start(rack, {.id = std::string(clearingToolId),
                       .script = "PATH=$PATH:/usr/sbin:/sbin\n" + *command,
                       .wantsRoot = true});
}

void noteClearing(Recorder& recorder, const news::ToolRan& ran)
{
    if (ran.status != 0)
        recorder.add(event::Noticed{{"cannot-clear", Severity::Warning,
                                     i18n("The counter couldn't be cleared: %1", complaintOf(ran))}});
}

bool clearingIsUnderWay(const Recorder& recorder, const ToolRuns& tools)
{
    const auto* last = lastRunOf(recorder.record(), clearingToolId);
    return tools.running(clearingToolId) || (last && recorder.now() < last->at + Seconds(3));
}

} // namespace lt
