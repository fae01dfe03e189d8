#include "report/phrases.h"

#include "base/i18n.h"
#include "base/text.h"

namespace lt {

std::string joined(const std::vector<std::string>& pieces, std::string_view separator)
{
    std::string text;
    for (const auto& piece : pieces)
        if (!piece.empty())
            text.append(text.empty() ? "" : separator).append(piece);
    return text;
}

std::string simulatedWarning()
{
    return i18n("SIMULATED: a practice case. No real hardware was measured.");
}

std::string maintainersNoteTitle()
{
    return i18n("Note for the MPI library's maintainers");
}

std::string basisText(Basis basis)
{
    return basis == Basis::Observed ? i18n("observed") : i18n("stated");
}

std::string outcomeText(const ReportTrial& trial)
{
    if (!trial.end)
        return i18n("Unfinished");
    return std::array{i18n("Fault present"), i18nc("a link without errors", "Clean"), i18n("Proves nothing"),
                      i18n("Undecided")}
        .at(static_cast<std::size_t>(trial.end->outcome));
}

std::string runningTitle(const Report& report)
{
    // TRANSLATORS: %1 is "RMA request" or "Service report".
    return i18n("%1, case %2", report.title, report.caseId);
}

std::string caseLine(const Report& report)
{
    return i18n("Case %1, opened %2 UTC", report.caseId, utcText(report.openedAt));
}

std::string requestTitle(const Report& report, const PartToReturn& item)
{
    return report.requestsInCase > 1 ? i18nc("as in RMA request 1 of 2", "%1 %2 of %3", item.wording.title,
                                             item.number, report.requestsInCase)
                                     : item.wording.title;
}

std::string verdictLine(const Report& report)
{
    if (!report.conclusion)
        return {};
    return joined({report.confidence ? i18n("Confidence %1.", percentText(*report.confidence)) : "",
                   i18n("Issued %1 UTC.", utcText(report.conclusion->at))},
                  " ");
}

std::vector<ReportField> symptomFields(const Report& report)
{
    std::vector<ReportField> known{{"symptom", i18n("Symptom"), report.symptom},
                                   {"first_seen", i18n("First seen"), report.firstSeen}};
    std::erase_if(known, [](const ReportField& field) { return field.value.empty(); });
    return known;
}

std::string badSparesLine(const Report& report)
{
    return report.badSpares.empty() ? "" : i18n("Spares that proved faulty: %1.", listText(report.badSpares));
}

std::string caveatLine(const Report& report)
{
    const std::string stated =
        i18n("Every reading and step is stated by a person: LinkTriage never reached the link.");
    const std::string masked = i18n("Host names, accounts and network addresses are masked.");
    return joined({report.byPhone ? stated : "", report.masked ? masked : ""}, " ");
}

std::string templateLine(const PartToReturn& item)
{
    return item.wording.name.empty()
               ? ""
               : i18n("Laid out by the template \"%1\", which no vendor has issued or approved.",
                      item.wording.name);
}

std::string versionLine(const Report& report)
{
    if (report.caseVersion == LINKTRIAGE_VERSION)
        return i18n("Recorded and reported by LinkTriage %1.", report.caseVersion);
    return i18n("Recorded by LinkTriage %1, reported by LinkTriage %2.", report.caseVersion,
                LINKTRIAGE_VERSION);
}

std::string photoLine(const Timed<event::Photo>& photo)
{
    return joined(
        {i18n("Photo %1, added %2 UTC", photo.value.number, utcText(photo.at)), photo.value.caption}, ": ");
}

std::string fieldText(const ReportField& field)
{
    // Many parts have neither, so a line to write on would only raise a question.
    if (field.value.empty() && !field.required && (field.key == "revision" || field.key == "firmware"))
        return i18n("not reported");
    return field.remark.empty() ? field.value : field.value + " (" + field.remark + ")";
}

} // namespace lt
