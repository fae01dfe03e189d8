#include "report/timeline.h"

#include "casefile/naming.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

std::string answerText(const Step& step, const event::Answered& answer)
{
    if (step.kind == StepKind::Enter && answer.done)
        return fmt::format("Step {} answered: {}", step.number, answer.text);
    if (step.kind == StepKind::Confirm)
        return fmt::format("Step {} {}.", step.number, answer.done ? "confirmed" : "declined");
    if (!answer.done)
        return fmt::format("Step {} could not be done.", step.number);
    return fmt::format("Step {} done ({}).", step.number, nameOf(answer.basis));
}

std::string askingText(const StepRecord& each)
{
    const Step& step = each.step;
    return fmt::format("Step {}{}: {}{}{}", step.number,
                       step.askedBy.empty() ? "" : ", asked for by " + step.askedBy, step.instruction,
                       each.withdrawn ? " (Withdrawn.)" : "",
                       step.command.empty() ? "" : "\n" + step.command);
}

std::string exchangeText(const CaseRecord& record, const MessageRecord& each)
{
    const char* answer = !each.message.request ? ""
                         : !each.accepted      ? " (Not answered.)"
                         : *each.accepted      ? " (Accepted.)"
                                               : " (Declined.)";
    return messageText(record, each.message) + answer;
}

} // namespace

std::vector<Timed<std::string>> timelineOf(const CaseRecord& record, const std::vector<ReportTrial>& trials)
{
    std::vector<Timed<std::string>> timeline{{record.openedAt, "Case opened."}};
    for (const MessageRecord& each : record.messages)
        timeline.push_back({each.at, exchangeText(record, each)});
    for (const StepRecord& each : record.steps) {
        timeline.push_back({each.askedAt, askingText(each)});
        if (each.answer)
            timeline.push_back({each.answer->at, answerText(each.step, each.answer->value)});
    }
    for (const ReportTrial& trial : trials)
        timeline.push_back(
            {trial.start.from, fmt::format("Trial {} ({}), {}. {}.", trial.number, trial.start.name,
                                           durationText(trial.duration), outcomeText(trial))});
    if (record.verdict)
        timeline.push_back({record.verdict->at, "Verdict: " + record.verdict->value.headline});
    std::ranges::stable_sort(timeline, {}, &Timed<std::string>::at);
    return timeline;
}

} // namespace lt
