#include "pdf/summary_sheet.h"

#include "base/i18n.h"
#include "pdf/table_layout.h"
#include "plots/diagram_painter.h"
#include "plots/inks.h"
#include "report/paperwork.h"
#include "report/phrases.h"
#include "report/tables.h"

#include <QPainter>

namespace lt {
namespace {

void addSheetTitle(PageFlow& flow, const Report& report, const PartToReturn* request)
{
    const double split = flow.width() * 0.54;
    flow.add(Band({{request ? requestTitle(report, *request) : report.title, {24, true}, 0, split},
                   {caseLine(report), {11, false, quietInk}, split, flow.width() - split, true}}));
    flow.space(2);
    flow.addRule(Qt::black, 1.5);
    flow.space(10);
}

void addFinding(PageFlow& flow, const Report& report, const PartToReturn* request)
{
    constexpr double labelWidth = 92;
    for (const ReportField& field : symptomFields(report)) {
        flow.add(Band({{field.label, {12, true}, 0, labelWidth - 6},
                       {field.value, bodyStyle, labelWidth, flow.width() - labelWidth}}));
        flow.space(2);
    }
    flow.space(request ? 6 : 0);
    addParagraph(flow, report.headline, {17, true});
    flow.space(2);
    addParagraph(flow, request ? request->fault : "", bodyStyle);
    addParagraph(flow, verdictLine(report), bodyStyle);
    addParagraph(flow, badSparesLine(report), bodyStyle);
    addParagraph(flow, caveatLine(report), {12, true});
}

void addDiagram(PageFlow& flow, const Report& report, const PartToReturn* request)
{
    LinkDiagram diagram = report.diagram;
    for (const Part part : valuesOf<Part>())
        diagram.parts[part].faulty = request && request->part == part;
    flow.space(10);
    flow.add(flow.width() * linkDiagramSize.height() / linkDiagramSize.width(),
             [diagram](QPainter& painter, const QRectF& box) {
                 painter.setFont(bodyStyle.font());
                 paintLinkDiagram(painter, box, diagram, paperPalette());
             });
}

void addUnitToReturn(PageFlow& flow, const PartToReturn& request)
{
    constexpr double inset = 16;
    flow.space(8);
    addParagraph(flow, request.wording.request, bodyStyle);
    flow.space(6);
    flow.keepTogether(140);
    flow.backdrop = [](QPainter& painter, const QRectF& strip) {
        // Strips overlap a little, or viewers show a seam between them.
        const QRectF box = strip.adjusted(0, 0, 0, 1);
        painter.fillRect(box, panelInk);
        painter.fillRect(QRectF(box.topLeft(), QSizeF(4, box.height())), Qt::black);
    };
    flow.space(8);
    addParagraph(flow, i18n("Part to return"), smallPrint, inset);
    addParagraph(flow, request.title, {13, true}, inset);
    addParagraph(flow, request.note, bodyStyle, inset);
    addFields(flow, request.identity, inset);
    if (request.replaced) {
        auto replacement = request.replacementIdentity;
        replacement.insert(replacement.begin(), {"", i18n("Replacement"), request.replacement});
        addFields(flow, replacement, inset);
    } else {
        flow.space(6);
        addParagraph(flow, i18n("Replacement"), smallPrint, inset);
        addParagraph(flow, request.replacement, bodyStyle, inset);
    }
    flow.space(10);
    flow.backdrop = nullptr;
}

void addParticulars(PageFlow& flow, const Report& report, const PartToReturn* request)
{
    if (request)
        addUnitToReturn(flow, *request);
    flow.space(4);
    auto references = request ? request->references : report.paperwork;
    if (request) // they head the page
        std::erase_if(references, [](const ReportField& field) {
            return field.key == symptomKey || field.key == firstSeenKey;
        });
    addFields(flow, references, 0);
    addTable(flow, endsTable(report));
}

struct SheetAttempt {
    double scale = 1;
    bool withReasons = false;
    qsizetype mostLines = 0; ///< Of any one piece of text; 0 for no limit.
};

SummarySheet laidSheet(const Report& report, const PartToReturn* request, double width,
                       const SheetAttempt& attempt)
{
    constexpr double endless = 1e9;
    SummarySheet sheet{PageFlow({width / attempt.scale, endless}), attempt.scale, attempt.withReasons};
    PageFlow& flow = sheet.flow;
    flow.mostLines = attempt.mostLines;
    addSheetTitle(flow, report, request);
    addFinding(flow, report, request);
    addDiagram(flow, report, request);
    addParticulars(flow, report, request);
    if (attempt.withReasons)
        addBullets(flow, i18n("Why"), report.reasons);
    if (attempt.withReasons && !request)
        addBullets(flow, i18n("What to do"), report.actions);
    flow.space(10);
    addParagraph(flow, request ? templateLine(*request) : "", smallPrint);
    addParagraph(flow,
                 versionLine(report) + " " +
                     i18n("The evidence follows, and the case file is attached to this PDF."),
                 smallPrint);
    if (flow.shortenedText())
        addParagraph(flow, i18n("Text that ends in … is given in full at the end."), {10, true});
    return sheet;
}

} // namespace

void SummarySheet::paint(QPainter& painter) const
{
    painter.scale(scale, scale);
    flow.paintPage(painter, 0);
}

SummarySheet summarySheet(const Report& report, const PartToReturn* request, QSizeF body)
{
    // First the reasons move overleaf, then the type shrinks, and only then is anything cut short.
    constexpr auto attempts = std::to_array<SheetAttempt>({{1, true},
                                                           {0.93, true},
                                                           {1},
                                                           {0.93},
                                                           {0.85},
                                                           {0.85, false, 8},
                                                           {0.85, false, 5},
                                                           {0.85, false, 3},
                                                           {0.8, false, 2}});
    for (const SheetAttempt& attempt : attempts)
        if (auto sheet = laidSheet(report, request, body.width(), attempt);
            sheet.flow.heightUsed() * sheet.scale <= body.height())
            return sheet;
    auto sheet = laidSheet(report, request, body.width(), {0.8, false, 1});
    sheet.scale = std::min(sheet.scale, body.height() / sheet.flow.heightUsed());
    return sheet;
}

void addSummaryInFull(PageFlow& flow, const Report& report, const PartToReturn* request)
{
    addHeading(flow,
               request ? i18n("%1, in full", requestTitle(report, *request)) : i18n("Page one, in full"));
    addFinding(flow, report, request);
    addParticulars(flow, report, request);
}

} // namespace lt
