#include "pdf/report_pages.h"

#include "base/i18n.h"
#include "pdf/figures.h"
#include "pdf/photos.h"
#include "pdf/table_layout.h"
#include "plots/shown_text.h"
#include "report/phrases.h"
#include "report/tables.h"
#include "report/trials_table.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>

namespace lt {
namespace {

constexpr QMarginsF pageMargins(56, 62, 56, 66);

void addPhotos(PageFlow& flow, const std::vector<Timed<event::Photo>>& photos)
{
    const QSizeF room(flow.width(), 390); // two to a page
    for (const auto& photo : photos) {
        const QImage picture = pictureOf(photo.value);
        const QSizeF whole = picture.size();
        const QSizeF size = whole.scaled(room.boundedTo(whole), Qt::KeepAspectRatio);
        if (&photo == &photos.front())
            addHeading(flow, i18n("Photos"), size.height() + 30);
        flow.keepTogether(size.height() + 24);
        if (picture.isNull())
            addParagraph(flow, i18n("This photo is damaged in the case file."), bodyStyle);
        else
            flow.add(size.height(), [picture, size](QPainter& painter, const QRectF& box) {
                painter.setRenderHint(QPainter::SmoothPixmapTransform);
                painter.drawImage(QRectF(box.topLeft(), size), picture);
            });
        flow.space(4);
        addParagraph(flow, photoLine(photo), smallPrint);
        flow.space(12);
    }
}

std::vector<const PartToReturn*> requestsOf(const Report& report)
{
    std::vector<const PartToReturn*> requests;
    requests.reserve(report.returns.size());
    for (const PartToReturn& request : report.returns)
        requests.push_back(&request);
    return requests.empty() ? std::vector<const PartToReturn*>{nullptr} : requests;
}

} // namespace

QRectF bodyOf(Paper paper)
{
    return QRectF({}, QSizeF(pageSizeOf(paper).sizePixels(pixelsPerInch))).marginsRemoved(pageMargins);
}

ReportPages::ReportPages(const CaseRecord& record, std::optional<Part> only, Paper paper, Audience audience,
                         Extent extent)
    : m_report(reportOf(record, only, audience)), m_size(pageSizeOf(paper).sizePixels(pixelsPerInch)),
      m_body(bodyOf(paper))
{
    for (const PartToReturn* request : requestsOf(m_report))
        m_sheets.push_back(summarySheet(m_report, request, m_body.size()));
    if (extent == Extent::Whole)
        addEvidence(record);
}

void ReportPages::addEvidence(const CaseRecord& record)
{
    m_evidence = evidenceAt(1, record);
    // Slightly smaller type is better than a last page with a few lines on it.
    const int pages = m_evidence->pageCount();
    if (pages == 1 || m_evidence->heightUsed() > m_body.height() / 5)
        return;
    for (const double scale : {0.96, 0.92}) {
        if (PageFlow tighter = evidenceAt(scale, record); tighter.pageCount() < pages) {
            m_evidence = std::move(tighter);
            m_evidenceScale = scale;
            return;
        }
    }
}

PageFlow ReportPages::evidenceAt(double scale, const CaseRecord& record) const
{
    PageFlow flow(m_body.size() / scale);
    const bool reasonsGiven = std::ranges::any_of(m_sheets, &SummarySheet::hasReasons);
    if (!reasonsGiven)
        addBullets(flow, i18n("Why"), m_report.reasons);
    if (!reasonsGiven || !m_report.returns.empty())
        addBullets(flow, i18n("What to do"), m_report.actions);
    addBullets(flow, maintainersNoteTitle(), m_report.maintainersNote);
    addTable(flow, trialsTable(m_report));
    addFigures(flow, record);
    for (const ReportTable& table : supportingTables(m_report))
        addTable(flow, table);
    if (!m_report.notes.empty()) {
        addHeading(flow, i18n("Notes"));
        addParagraph(flow, m_report.notes, bodyStyle);
    }
    addPhotos(flow, m_report.photos);
    const auto requests = requestsOf(m_report);
    for (std::size_t index = 0; index < requests.size(); ++index)
        if (m_sheets[index].flow.shortenedText())
            addSummaryInFull(flow, m_report, requests[index]);
    return flow;
}

int ReportPages::count() const
{
    return static_cast<int>(m_sheets.size()) + (m_evidence ? m_evidence->pageCount() : 0);
}

void ReportPages::paint(QPainter& painter, int page) const
{
    painter.save();
    paintMargins(painter, page);
    painter.translate(m_body.topLeft());
    if (const int sheets = static_cast<int>(m_sheets.size()); page < sheets) {
        m_sheets[page].paint(painter);
    } else {
        painter.scale(m_evidenceScale, m_evidenceScale);
        m_evidence->paintPage(painter, page - sheets);
    }
    painter.restore();
}

void ReportPages::paintMargins(QPainter& painter, int page) const
{
    if (m_report.simulated) {
        const QRectF banner(m_body.left(), m_body.top() - 34, m_body.width(), 22);
        painter.fillRect(banner, Qt::black);
        painter.setFont(TextStyle{11, true}.font());
        painter.setPen(Qt::white);
        painter.drawText(banner, Qt::AlignCenter, oneLine(simulatedWarning()));
    }
    const QRectF footer(m_body.left(), m_body.bottom() + 14, m_body.width(), 22);
    painter.fillRect(QRectF(footer.topLeft(), QSizeF(footer.width(), 0.5)), ruleInk);
    painter.setFont(smallPrint.font());
    painter.setPen(smallPrint.ink);
    painter.drawText(footer, Qt::AlignLeft | Qt::AlignVCenter,
                     QFontMetricsF(smallPrint.font())
                         .elidedText(oneLine(runningTitle(m_report)), Qt::ElideRight, footer.width() * 0.75));
    if (m_evidence)
        painter.drawText(footer, Qt::AlignRight | Qt::AlignVCenter,
                         oneLine(i18n("Page %1 of %2", page + 1, count())));
}

} // namespace lt
