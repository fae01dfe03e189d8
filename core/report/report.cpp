#include "report/report.h"

#include "base/text.h"
#include "casefile/naming.h"
#include "datacheck/mpi_check.h"
#include "report/hardware_tables.h"
#include "report/paperwork.h"
#include "report/parts_to_return.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {
namespace {

void addVerdict(Report& report, const CaseRecord& record)
{
    if (!record.verdict) {
        report.headline = "This case is still open: there is no verdict yet.";
        if (const Step* step = record.pendingStep())
            report.actions.push_back(step->instruction);
        return;
    }
    const Verdict& verdict = record.verdict->value;
    const Conclusion& conclusion = verdict.conclusion;
    report.conclusion = {record.verdict->at, conclusion};
    report.headline = verdict.headline;
    report.reasons = verdict.reasons;
    report.actions = verdict.actions;
    if (conclusion.kind != VerdictKind::Inconclusive)
        report.confidence = conclusion.confidence;
    report.rma = conclusion.kind == VerdictKind::Faulty;
    if (report.rma)
        for (const Part part : conclusion.parts)
            report.returns.push_back(partToReturn(record, part));
    for (const Unit spare : conclusion.badSpares)
        report.badSpares.push_back(unitText(record, spare));
    if (record.dataCheck && (conclusion.cause == Cause::Software ||
                             record.dataCheck->result == DataCheck::Result::WrongOnOneHost))
        report.maintainersNote = maintainersNote(*record.dataCheck);
}

void addPaperwork(Report& report, const CaseRecord& record)
{
    auto unplaced = record.paperwork;
    for (const PaperworkField& field : paperworkFieldsFor(record)) {
        const auto entry = unplaced.extract(field.key);
        const std::string value = entry ? entry.mapped() : std::string();
        if (field.key == notesKey)
            report.notes = value;
        else if (!field.part)
            report.paperwork.push_back({field.key, field.label, value});
    }
    for (const auto& [key, value] : unplaced)
        report.otherPaperwork.push_back({key, key, value});
}

std::string changeText(const CaseRecord& record, const Trial& trial)
{
    std::vector<std::string> changes;
    const Instant since = trial.number > 1 ? record.trials.at(trial.number - 2).start.from : record.openedAt;
    if (std::ranges::any_of(record.steps, [&](const StepRecord& step) {
            return step.step.kind == StepKind::Reseat && step.answer && step.done() &&
                   (trial.number == 1 || step.answer->at > since) && step.answer->at <= trial.start.from;
        }))
        changes.emplace_back("reseated");
    for (const Unit unit : trial.changed)
        changes.push_back(unit.part == Part::SwitchPort ? "moved to " + unitText(record, unit)
                                                        : "fitted " + unitText(record, unit));
    return capitalised(listText(changes));
}

std::string fittedText(const CaseRecord& record, const Setup& setup)
{
    std::vector<std::string> units;
    for (const Part part : {Part::Nic, Part::HostModule, Part::Cable, Part::SwitchModule, Part::SwitchPort})
        if (record.opening.kit.optics || (part != Part::HostModule && part != Part::SwitchModule))
            units.push_back(unitText(record, {part, setup[part]}));
    return listText(units);
}

ReportTrial reportTrial(const CaseRecord& record, const Trial& trial)
{
    ReportTrial row{.number = trial.number,
                    .start = trial.start,
                    .end = trial.end,
                    .change = changeText(record, trial),
                    .fitted = fittedText(record, trial.start.setup),
                    .duration = std::max(std::chrono::floor<Seconds>(trial.until - trial.start.from),
                                         Seconds(trial.seconds)),
                    .secondsInContact = trial.seconds,
                    .ends = trial.ends};
    if (trial.ends[End::Near].errors() || trial.ends[End::Far].errors())
        row.erroredSeconds = trial.erroredSeconds;
    const auto ifAny = [](const LatencySummary& latency) {
        return latency.count > 0 ? std::optional(latency) : std::nullopt;
    };
    row.latency = ifAny(combined(trial.latency));
    row.idleLatency = ifAny(combined(trial.latency, false));
    row.loadedLatency = ifAny(combined(trial.latency, true));
    return row;
}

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

void addTimeline(Report& report, const CaseRecord& record)
{
    auto& timeline = report.timeline;
    timeline.push_back({record.openedAt, "Case opened."});
    for (const StepRecord& each : record.steps) {
        const Step& step = each.step;
        timeline.push_back({each.askedAt, fmt::format("Step {}: {}", step.number, step.instruction)});
        if (each.answer)
            timeline.push_back({each.answer->at, answerText(step, each.answer->value)});
    }
    for (const ReportTrial& trial : report.trials)
        timeline.push_back(
            {trial.start.from, fmt::format("Trial {} ({}), {}. {}.", trial.number, trial.start.name,
                                           durationText(trial.duration), outcomeText(trial))});
    if (record.verdict)
        timeline.push_back({record.verdict->at, "Verdict: " + report.headline});
    std::ranges::stable_sort(timeline, {}, &Timed<std::string>::at);
}

} // namespace

bool ReportTrial::exact(End which) const
{
    return ends[which].secondsComplete > 0 && Seconds(ends[which].secondsComplete) >= duration;
}

Report reportOf(const CaseRecord& record)
{
    Report report{.simulated = record.simulated(),
                  .caseId = record.opening.id,
                  .caseVersion = record.opening.version,
                  .openedAt = record.openedAt,
                  .link = record.original,
                  .host = record.opening.target.host,
                  .peer = record.opening.target.peer,
                  .diagram = diagramOf(record),
                  .dataCheck = record.dataCheck,
                  .findings = record.findings};
    // On paper, a highlighted part would read as a blamed one.
    for (DiagramPart& part : report.diagram.parts.values)
        part.toHandle = false;
    addVerdict(report, record);
    report.title = report.rma ? "RMA request" : "Service report";
    addPaperwork(report, record);
    for (const End end : valuesOf<End>())
        report.endNames[end] = endText(record, end);
    for (const Trial& trial : record.trials)
        report.trials.push_back(reportTrial(record, trial));
    if (record.current)
        report.abilities = record.current->abilities;
    report.hardware = {partsTable(record), signalTable(record)};
    addTimeline(report, record);
    return report;
}

std::string outcomeText(const ReportTrial& trial)
{
    if (!trial.end)
        return "Unfinished";
    return std::string(
        names("Fault present", "Clean", "Proves nothing").at(static_cast<std::size_t>(trial.end->outcome)));
}

std::string caseLine(const Report& report)
{
    return fmt::format("Case {}, opened {} UTC", report.caseId, utcText(report.openedAt));
}

std::string versionLine(const Report& report)
{
    if (report.caseVersion == LINKTRIAGE_VERSION)
        return "Recorded and reported by LinkTriage " LINKTRIAGE_VERSION ".";
    return fmt::format("Recorded by LinkTriage {}, reported by LinkTriage {}.", report.caseVersion,
                       LINKTRIAGE_VERSION);
}

} // namespace lt
