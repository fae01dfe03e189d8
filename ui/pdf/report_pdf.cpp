#include "pdf/report_pdf.h"

#include "pdf/table_layout.h"
#include "plots/case_plots.h"
#include "plots/diagram_painter.h"
#include "plots/inks.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QPainter>
#include <QPdfWriter>

namespace lt {
namespace {

constexpr int pixelsPerInch = 96;
constexpr QMarginsF pageMargins(56, 62, 56, 66);
constexpr TextStyle bodyStyle{12};
constexpr TextStyle smallPrint{10, false, quietInk};

void addParagraph(PageFlow& flow, const std::string& text, const TextStyle& style, double inset = 0)
{
    flow.add(Band({{text, style, inset, flow.width() - 2 * inset}}));
}

void addBullets(PageFlow& flow, const std::string& title, const std::vector<std::string>& items)
{
    constexpr double indent = 14;
    if (!items.empty())
        addHeading(flow, title);
    for (const auto& item : items) {
        const Band bullet({{"•", bodyStyle, 2, indent}, {item, bodyStyle, indent, flow.width() - indent}});
        flow.keepTogether(bullet.height());
        flow.add(bullet);
        flow.space(2);
    }
}

void addTitle(PageFlow& flow, const Report& report)
{
    const double split = flow.width() * 0.42;
    flow.add(Band({{report.title, {26, true}, 0, split},
                   {caseLine(report), {11, false, quietInk}, split, flow.width() - split, true}}));
    flow.space(2);
    flow.addRule(Qt::black, 1.5);
    flow.space(14);
    addParagraph(flow, report.headline, {17, true});
    flow.space(2);
    addParagraph(flow, verdictLine(report), bodyStyle);
    addParagraph(flow, badSparesLine(report), bodyStyle);
}

void addPartToReturn(PageFlow& flow, const PartToReturn& item, const std::string& label)
{
    constexpr double inset = 16;
    flow.space(10);
    flow.keepTogether(140);
    flow.backdrop = [](QPainter& painter, const QRectF& strip) {
        // Strips overlap a little, or viewers show a seam between them.
        const QRectF box = strip.adjusted(0, 0, 0, 1);
        painter.fillRect(box, panelInk);
        painter.fillRect(QRectF(box.topLeft(), QSizeF(4, box.height())), Qt::black);
    };
    flow.space(9);
    addParagraph(flow, label, smallPrint, inset);
    addParagraph(flow, item.title, {13, true}, inset);
    addParagraph(flow, item.note, bodyStyle, inset);
    addFields(flow, item.identity, inset);
    flow.space(12);
    flow.backdrop = nullptr;
}

void addSummary(PageFlow& flow, const Report& report)
{
    addTitle(flow, report);
    flow.space(14);
    flow.add(flow.width() * linkDiagramSize.height() / linkDiagramSize.width(),
             [&report](QPainter& painter, const QRectF& box) {
                 painter.setFont(bodyStyle.font());
                 paintLinkDiagram(painter, box, report.diagram, paperPalette());
             });
    const std::size_t count = report.returns.size();
    for (std::size_t index = 0; index < count; ++index)
        addPartToReturn(flow, report.returns[index],
                        count == 1 ? "Part to return"
                                   : "Part to return, " + std::to_string(index + 1) + " of " +
                                         std::to_string(count));
    flow.space(8);
    addFields(flow, report.paperwork, 0);
    addTable(flow, endsTable(report));
    addBullets(flow, "Why", report.reasons);
    addBullets(flow, "What to do", report.actions);
    addBullets(flow, maintainersNoteTitle, report.maintainersNote);
}

void addPlots(PageFlow& flow, const CaseRecord& record)
{
    if (record.seconds.empty())
        return;
    const std::string noLatency = whyNoLatency(record).toStdString();
    const double height = noLatency.empty() ? 370 : 250;
    addHeading(flow, "Readings", height + 20);
    flow.add(height, [&record](QPainter& painter, const QRectF& box) {
        painter.setFont(smallPrint.font());
        paintCasePlots(painter, box, record);
    });
    addParagraph(flow, noLatency, smallPrint);
}

void addEvidence(PageFlow& flow, const Report& report, const CaseRecord& record,
                 const std::string& attachment)
{
    flow.space(16);
    addParagraph(flow, versionLine(report) + " Every reading is in " + attachment + ", attached to this PDF.",
                 smallPrint);
    if (flow.pageCount() == 1 && !report.trials.empty())
        flow.newPage();
    addTable(flow, trialsTable(report));
    addPlots(flow, record);
    for (const ReportTable& table : supportingTables(report))
        addTable(flow, table);
    if (!report.notes.empty()) {
        addHeading(flow, "Notes");
        addParagraph(flow, report.notes, bodyStyle);
    }
}

void paintMargins(QPainter& painter, const QRectF& body, const Report& report, int page, int pageCount)
{
    if (report.simulated) {
        const QRectF banner(body.left(), body.top() - 34, body.width(), 22);
        painter.fillRect(banner, Qt::black);
        painter.setFont(TextStyle{11, true}.font());
        painter.setPen(Qt::white);
        painter.drawText(banner, Qt::AlignCenter, oneLine(std::string(simulatedWarning)));
    }
    const QRectF footer(body.left(), body.bottom() + 14, body.width(), 22);
    painter.fillRect(QRectF(footer.topLeft(), QSizeF(footer.width(), 0.5)), ruleInk);
    painter.setFont(smallPrint.font());
    painter.setPen(smallPrint.ink);
    painter.drawText(footer, Qt::AlignLeft | Qt::AlignVCenter,
                     QFontMetricsF(smallPrint.font())
                         .elidedText(oneLine(report.title + ", case " + report.caseId), Qt::ElideRight,
                                     footer.width() * 0.75));
    painter.drawText(footer, Qt::AlignRight | Qt::AlignVCenter,
                     "Page " + QString::number(page + 1) + " of " + QString::number(pageCount));
}

} // namespace

Result<std::string> reportPdf(const CaseRecord& record, const ArchivedFile& caseFile, Paper paper)
{
    if (QFontDatabase::families().isEmpty())
        return failure("Can't write a PDF: this computer has no fonts.",
                       "Install fonts-dejavu-core, or save the report as .txt.");
    const Report report = reportOf(record);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter));
    writer.setPageMargins({});
    writer.setTitle(
        oneLine((report.simulated ? "SIMULATED " : "") + report.title + ", case " + report.caseId));
    writer.setCreator("LinkTriage " LINKTRIAGE_VERSION);
    writer.addFileAttachment(QString::fromStdString(caseFile.name),
                             QByteArray::fromStdString(caseFile.content));

    const QRectF body = QRectF(0, 0, writer.width(), writer.height()).marginsRemoved(pageMargins);
    PageFlow flow(body.size());
    addSummary(flow, report);
    addEvidence(flow, report, record, caseFile.name);

    QPainter painter;
    bool painted = painter.begin(&writer);
    for (int page = 0; painted && page < flow.pageCount(); ++page) {
        painted = page == 0 || writer.newPage();
        paintMargins(painter, body, report, page, flow.pageCount());
        painter.save();
        painter.translate(body.topLeft());
        flow.paintPage(painter, page);
        painter.restore();
    }
    if (!painted || !painter.end())
        return failure("Qt could not paint the PDF.", "Save the report as .txt instead.");
    return buffer.data().toStdString();
}

} // namespace lt
