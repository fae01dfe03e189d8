#include "report/timeline.h"

#include "base/i18n.h"
#include "casefile/naming.h"
#include "report/phrases.h"

#include <algorithm>

namespace lt {
namespace {

std::string answerText(const StepRecord& each)
{
    const Step& step = each.step;
    const event::Answered& answer = each.answer->value;
    if (each.undone)
        return i18n("Step %1 was not done.", step.number);
    if (step.kind == StepKind::Enter && answer.done)
        return i18n("Step %1 answered: %2", step.number, answer.text);
    if (step.kind == StepKind::Confirm || step.kind == StepKind::Leave)
        return answer.done ? i18n("Step %1 confirmed.", step.number) : i18n("Step %1 declined.", step.number);
    if (!answer.done)
        return joined(
            {i18n("Step %1 could not be done.", step.number), answer.why ? hindranceText(*answer.why) : ""},
            " ");
    return i18n("Step %1 done (%2).", step.number, basisText(answer.basis));
}

std::string askingText(const StepRecord& each)
{
    const Step& step = each.step;
    std::string text = step.askedBy.empty() ? i18n("Step %1: %2", step.number, step.instruction)
                                            : i18n("Step %1, asked for by %2: %3", step.number, step.askedBy,
                                                   step.instruction);
    if (each.asked)
        text += " " + i18n("(Corrected later. The step had been recorded as: %1.)", each.asked->title);
    if (each.withdrawn)
        text += " " + i18n("(Withdrawn.)");
    return text;
}

std::string exchangeText(const CaseRecord& record, const MessageRecord& each)
{
    const std::string answer = !each.message.request ? ""
                               : !each.accepted      ? i18n("(Not answered.)")
                               : *each.accepted      ? i18n("(Accepted.)")
                                                     : i18n("(Declined.)");
    return joined({messageText(record, each.message), answer}, " ");
}

} // namespace

std::vector<Timed<std::string>> timelineOf(const CaseRecord& record, const std::vector<ReportTrial>& trials,
                                           Audience audience)
{
    std::vector<Timed<std::string>> timeline{{record.openedAt, i18n("Case opened.")}};
    const bool whole = audience == Audience::Site;
    for (const MessageRecord& each : record.messages)
        if (whole)
            timeline.push_back({each.at, exchangeText(record, each)});
    for (const StepRecord& each : record.steps) {
        if (!whole && !each.step.physical())
            continue;
        timeline.push_back({each.askedAt, joined({askingText(each), whole ? each.step.command : ""}, "\n")});
        if (each.answer)
            timeline.push_back({each.answer->at, answerText(each)});
    }
    for (const ReportTrial& trial : trials)
        // TRANSLATORS: a trial's number, name, duration and outcome.
        timeline.push_back({trial.start.from, i18n("Trial %1 (%2), %3. %4.", trial.number, trial.start.name,
                                                   durationText(trial.duration), outcomeText(trial))});
    for (const auto& [at, verdict] : record.withdrawnVerdicts)
        timeline.push_back({at, i18n("A verdict was issued, and later withdrawn.")});
    if (record.verdict)
        timeline.push_back({record.verdict->at, i18n("Verdict: %1", record.verdict->value.headline)});
    std::ranges::stable_sort(timeline, {}, &Timed<std::string>::at);
    return timeline;
}

} // namespace lt
