#include "report/report.h"

#include "base/i18n.h"
#include "base/text.h"
#include "casefile/naming.h"
#include "datacheck/mpi_check.h"
#include "link/part_query.h"
#include "records/return_state.h"
#include "report/hardware_tables.h"
#include "report/parts_to_return.h"
#include "report/symptom.h"
#include "report/timeline.h"
#include "report/trial_rows.h"

#include <algorithm>

namespace lt {
namespace {

void addVerdict(Report& report, const CaseRecord& record, std::optional<Part> only)
{
    if (!record.verdict) {
        report.headline = i18n("This case is still open: there is no verdict yet.");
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
    for (const Part part : returnedParts(record)) {
        ++report.requestsInCase;
        if (only.value_or(part) == part)
            report.returns.emplace_back(partToReturn(record, part)).number = report.requestsInCase;
    }
    for (const Unit spare : conclusion.badSpares)
        report.badSpares.push_back(unitText(record, spare));
    if (record.dataCheck && (conclusion.cause == Cause::Software ||
                             record.dataCheck->result == DataCheck::Result::WrongOnOneHost))
        report.maintainersNote = maintainersNote(*record.dataCheck);
}

void addPaperwork(Report& report, const CaseRecord& record)
{
    report.paperwork = referencesOf(record, std::nullopt);
    report.notes = typedValue(record, notesKey);
    for (const auto& [number, photo] : record.photos)
        report.photos.push_back(photo);

    auto unplaced = record.paperwork;
    unplaced.erase(std::string(maskAlsoKey));
    for (const PaperworkField& field : paperworkFieldsFor(record))
        unplaced.erase(field.key);
    for (const Part part : returnedParts(record))
        for (const PaperworkField& field : referenceFields(record, part))
            unplaced.erase(fieldOfPart(field, part).key);
    for (const auto& [key, value] : unplaced)
        report.otherPaperwork.push_back({key, key, value});
}

std::vector<NodeFact> versionsOf(const CaseRecord& record)
{
    std::vector<NodeFact> versions{{i18nLater("LinkTriage, as it recorded the case"), record.opening.version},
                                   {i18nLater("LinkTriage, as it wrote this report"), LINKTRIAGE_VERSION}};
    for (NodeFact& fact : nodeFactsOf(record))
        if (fact.name != part_query::nodeName && fact.name != part_query::serverSerial)
            versions.push_back(std::move(fact));
    versions.push_back(
        {betweenSwitches(record) ? i18nLater("Near end's firmware") : i18nLater("Adapter firmware"),
         identityOf(record, {Part::Nic}).firmware});
    versions.push_back({i18nLater("Far end's firmware"), identityOf(record, {Part::SwitchPort}).firmware});
    versions.push_back({i18nLater("MPI library"), record.dataCheck ? record.dataCheck->library : ""});
    std::erase_if(versions, [](const NodeFact& fact) { return fact.value.empty(); });
    return versions;
}

void dropHouseNotes(Report& report, const CaseRecord& record)
{
    report.actions.clear();
    report.badSpares.clear();
    report.closeOut.clear();
    report.abilities.clear();
    report.findings.clear();
    report.limitSource = limitSourceText(record, Audience::Vendor);
    report.timeline = timelineOf(record, report.trials, Audience::Vendor);
    std::erase_if(report.otherPaperwork,
                  [](const ReportField& field) { return records::tracksReturn(field.key); });
}

} // namespace

Report reportOf(const CaseRecord& record, std::optional<Part> only, Audience audience)
{
    Report report{.simulated = record.simulated(),
                  .masked = record.opening.masked,
                  .byPhone = record.opening.byPhone,
                  .caseId = record.opening.id,
                  .caseVersion = record.opening.version,
                  .openedAt = record.openedAt,
                  .link = record.original,
                  .host = record.opening.target.host,
                  .peer = record.opening.target.peer,
                  .diagram = diagramOf(record),
                  .places = record.places,
                  .state = record.state(),
                  .history = record.history,
                  .marginLimit = record.standard.margin,
                  .limitSource = limitSourceText(record, Audience::Site),
                  .causes = causesOf(record),
                  .versions = versionsOf(record),
                  .closeOut = closeOutOf(record),
                  .dataCheck = record.dataCheck,
                  .findings = record.findings};
    // On paper, a highlighted part would read as a blamed one.
    for (DiagramPart& part : report.diagram.parts.values)
        part.toHandle = false;
    addVerdict(report, record, only);
    report.title = report.rma ? i18n("RMA request") : i18n("Service report");
    addPaperwork(report, record);
    for (const End end : valuesOf<End>())
        report.endNames[end] = endText(record, end);
    for (const Trial& trial : record.trials)
        report.trials.push_back(reportTrial(record, trial));
    if (record.current)
        report.abilities = record.current->abilities;
    report.hardware = {partsTable(record), signalTable(record)};
    report.timeline = timelineOf(record, report.trials, Audience::Site);
    if (report.rma) {
        report.symptom = symptomOf(record);
        report.firstSeen = firstSeenOf(record);
        if (audience == Audience::Vendor)
            dropHouseNotes(report, record);
    }
    return report;
}

std::vector<ReportField> missingFields(const Report& report)
{
    std::vector<ReportField> missing;
    const auto check = [&](const std::vector<ReportField>& list, const std::string& prefix, int request) {
        for (const ReportField& field : list)
            if (field.required && field.value.empty() &&
                std::ranges::count(missing, prefix + field.key, &ReportField::key) == 0)
                missing.push_back({prefix + field.key, request > 0
                                                           ? i18n("%1 (request %2)", field.label, request)
                                                           : field.label});
    };
    if (report.returns.empty())
        check(report.paperwork, "", 0);
    for (const PartToReturn& item : report.returns)
        check(item.references, "", 0);
    for (const PartToReturn& item : report.returns)
        for (const auto* list : {&item.identity, &item.replacementIdentity})
            check(*list, std::string(nameOf(item.part)) + "_", report.requestsInCase > 1 ? item.number : 0);
    return missing;
}

std::vector<std::string> remindersOf(const Report& report)
{
    std::vector<std::string> reminders;
    for (const PartToReturn& item : report.returns)
        for (const std::string& reminder : item.wording.reminders)
            if (std::ranges::count(reminders, reminder) == 0)
                reminders.push_back(reminder);
    return reminders;
}

} // namespace lt
