#include "report/report_text.h"

#include "base/i18n.h"
#include "base/text.h"
#include "report/paperwork.h"
#include "report/phrases.h"
#include "report/tables.h"
#include "report/trials_table.h"

#include <algorithm>

namespace lt {
namespace {

class TicketWriter {
public:
    std::string text;

    // Later lines of a value are indented, so that none can pass for a line of the report's own.
    void line(const std::string& content)
    {
        if (content.empty())
            return;
        for (const char next : printable(content))
            text += next == '\n' ? std::string("\n    ") : std::string(1, next);
        text += '\n';
    }

    void heading(const std::string& title)
    {
        text += '\n';
        line("== " + title + " ==");
    }

    void fields(const std::vector<ReportField>& list)
    {
        for (const ReportField& field : list)
            line(field.label + ": " + (fieldText(field).empty() ? "__________" : fieldText(field)));
    }

    void bullets(const std::string& title, const std::vector<std::string>& items)
    {
        if (!items.empty())
            heading(title);
        for (const auto& item : items)
            line("- " + item);
    }

    void table(const ReportTable& content)
    {
        if (content.rows.empty())
            return;
        heading(content.title);
        TableRow headings;
        for (const TableColumn& column : content.columns)
            headings.cells.push_back(column.heading);
        cells(headings);
        for (const TableRow& row : content.rows)
            cells(row);
        line(content.footnote);
    }

    /// A table too wide for a line: a block for each row.
    void blocks(const ReportTable& content)
    {
        if (content.rows.empty())
            return;
        heading(content.title);
        for (const TableRow& row : content.rows) {
            line(content.columns.front().heading + " " + row.cells.front());
            for (std::size_t index = 1; index < row.cells.size(); ++index)
                line("    " + content.columns[index].heading + ": " + row.cells[index]);
            line("    " + row.detail);
        }
        line(content.footnote);
    }

private:
    void cells(const TableRow& row)
    {
        std::string all = row.cells.front();
        for (std::size_t index = 1; index < row.cells.size(); ++index)
            all += " | " + row.cells[index];
        line(all);
        if (!row.detail.empty())
            line("    " + row.detail);
    }
};

} // namespace

std::string reportText(const Report& report)
{
    TicketWriter out;
    if (report.simulated)
        out.line(simulatedWarning());
    out.line(report.title);
    out.line(caseLine(report));
    out.line(caveatLine(report));
    out.fields(symptomFields(report));

    out.heading(report.conclusion ? i18n("Verdict") : i18n("Status"));
    out.line(report.headline);
    out.line(verdictLine(report));
    out.line(badSparesLine(report));
    for (const PartToReturn& item : report.returns) {
        out.heading(requestTitle(report, item));
        out.line(item.wording.request);
        out.line(i18n("Part to return: %1", item.title));
        out.line(item.fault.empty() ? "" : i18n("Fault: %1", item.fault));
        out.line(item.note);
        out.fields(item.identity);
        out.line(i18n("Replacement: %1", item.replacement));
        if (item.replaced)
            out.fields(item.replacementIdentity);
        out.fields(item.references);
        out.line(templateLine(item));
    }
    if (report.returns.empty()) {
        out.heading(i18n("References"));
        out.fields(report.paperwork);
    }
    out.table(endsTable(report));
    out.bullets(i18n("Why"), report.reasons);
    out.bullets(i18n("What to do"), report.actions);
    out.bullets(maintainersNoteTitle(), report.maintainersNote);
    out.blocks(trialsTable(report));
    for (const ReportTable& table : supportingTables(report))
        out.table(table);
    if (!report.notes.empty()) {
        out.heading(i18n("Notes"));
        out.line("    " + report.notes);
    }
    if (!report.photos.empty())
        out.heading(i18n("Photos, in the PDF and the zip"));
    for (const auto& photo : report.photos)
        out.line(photoLine(photo));
    out.text += '\n';
    out.line(versionLine(report));
    return out.text;
}

std::string ticketText(const Report& report)
{
    TicketWriter out;
    if (report.simulated)
        out.line(simulatedWarning());
    out.line(caseLine(report));
    if (report.link)
        out.line(report.link->link.farEnd
                     ? i18nc("a link's two ends", "%1 to %2", endpointText(report.link->nearEnd),
                             endpointText(*report.link->link.farEnd))
                     : endpointText(report.link->nearEnd));
    out.line(joined({report.headline, verdictLine(report)}, " "));
    out.line(caveatLine(report));
    out.line(badSparesLine(report));
    for (const PartToReturn& item : report.returns) {
        out.heading(i18n("Part to return: %1", item.title));
        std::vector<ReportField> known = item.identity;
        std::ranges::copy_if(item.references, std::back_inserter(known),
                             [](const ReportField& field) { return field.key == rmaNumberKey; });
        std::erase_if(known, [](const ReportField& field) { return field.value.empty(); });
        out.fields(known);
        out.line(i18n("Replacement: %1", item.replacement));
    }
    out.bullets(i18n("Why"), report.reasons);
    out.bullets(i18n("What to do"), report.actions);
    std::vector<std::string> left;
    for (const CloseOutItem& item : report.closeOut)
        left.push_back(joined({item.text, item.command}, "\n"));
    out.bullets(i18n("How the link was left"), left);
    return out.text;
}

std::string coverSheetText(const std::string& title, const std::string& request,
                           const std::vector<ReportField>& fields, const ReportTable& table)
{
    TicketWriter out;
    out.line(title);
    out.line(request);
    out.fields(fields);
    out.table(table);
    return out.text;
}

} // namespace lt
