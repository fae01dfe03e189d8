#include "pdf/shipment_pages.h"

#include "base/i18n.h"
#include "pdf/bag_label.h"
#include "pdf/report_pages.h"
#include "pdf/table_layout.h"
#include "plots/shown_text.h"
#include "report/enclosures.h"

#include <QPainter>

#include <deque>
#include <memory>

namespace lt {
namespace {

class ShipmentPages {
public:
    ShipmentPages(const Shipment& shipment, const ReportChoices& choices)
        : m_shipment(shipment), m_body(bodyOf(choices.paper)), m_front(m_body.size())
    {
        if (choices.bagLabel) {
            addLabels();
            return;
        }
        for (const ShipmentItem& item : shipment.items) {
            const ReportPages& proof = m_proofs.emplace_back(
                shipment.cases[item.source].record, item.request().part, choices.paper, choices.audience);
            for (int page = 0; page < proof.count(); ++page)
                m_proofPages.emplace_back(m_proofs.size() - 1, page);
        }
        // The list gives each proof's page, which depends on how long the list is.
        layFront(0);
        layFront(m_front.pageCount());
    }

    int count() const { return m_front.pageCount() + static_cast<int>(m_proofPages.size()); }

    void paint(QPainter& painter, int page) const
    {
        std::string heading = shipmentTitle(m_shipment);
        if (page < m_front.pageCount()) {
            painter.save();
            painter.translate(m_body.topLeft());
            m_front.paintPage(painter, page);
            painter.restore();
        } else {
            const auto [item, own] = m_proofPages.at(page - m_front.pageCount());
            m_proofs[item].paint(painter, own);
            heading = i18n("%1: proof for item %2", heading, item + 1);
        }
        const QRectF header(m_body.left(), m_body.top() - 34, m_body.width(), 22);
        painter.setFont(smallPrint.font());
        painter.setPen(smallPrint.ink);
        painter.drawText(header, Qt::AlignLeft | Qt::AlignVCenter, oneLine(heading));
        painter.drawText(header, Qt::AlignRight | Qt::AlignVCenter,
                         oneLine(i18n("Sheet %1 of %2", page + 1, count())));
    }

private:
    void layFront(int frontPages)
    {
        m_front = PageFlow(m_body.size());
        const double split = m_front.width() * 0.7;
        m_front.add(Band({{shipmentTitle(m_shipment), {24, true}, 0, split},
                          {utcText(m_shipment.madeAt, "%Y-%m-%d"),
                           {11, false, quietInk},
                           split,
                           m_front.width() - split,
                           true}}));
        m_front.space(2);
        m_front.addRule(Qt::black, 1.5);
        m_front.space(10);
        addParagraph(m_front, coverText(m_shipment), bodyStyle);
        m_front.space(8);
        addFields(m_front, coverFields(m_shipment), 0);
        addTable(m_front, contentsTable(m_shipment));

        m_front.newPage();
        ReportTable list = packingList(m_shipment);
        list.columns.push_back({i18nc("of paper, where a proof starts", "Sheet"), 7, true});
        for (std::size_t index = 0; index < list.rows.size(); ++index) {
            list.rows[index].cells.push_back(std::to_string(frontPages + 1));
            frontPages += m_proofs[index].count();
        }
        addTable(m_front, list);
        m_front.space(18);
        addFields(m_front, {{"", i18n("Packed by")}, {"", i18n("Date")}, {"", i18n("Tracking number")}}, 0);

        m_front.newPage();
        addLabels();
    }

    void addLabels()
    {
        constexpr std::size_t across = 2;
        const QSizeF label = bagLabelSize().sizePixels(pixelsPerInch);
        const double scale = std::min(1.0, m_front.width() / (across * label.width()));
        for (std::size_t first = 0; first < m_shipment.items.size(); first += across)
            m_front.add(
                label.height() * scale, [this, first, label, scale](QPainter& painter, const QRectF& box) {
                    painter.save();
                    painter.translate(box.topLeft());
                    painter.scale(scale, scale);
                    for (std::size_t index = first; index < std::min(first + across, m_shipment.items.size());
                         ++index) {
                        const ShipmentItem& item = m_shipment.items[index];
                        painter.setPen(QPen(quietInk, 0.5, Qt::DashLine));
                        painter.drawRect(QRectF({}, label));
                        paintBagLabel(painter, item.report, item.request(), static_cast<int>(index) + 1);
                        painter.translate(label.width(), 0);
                    }
                    painter.restore();
                });
    }

    const Shipment& m_shipment;
    QRectF m_body;
    PageFlow m_front;
    std::deque<ReportPages> m_proofs;
    std::vector<std::pair<std::size_t, int>> m_proofPages; ///< An item, and a page of its proof.
};

} // namespace

PdfContent shipmentPages(const Shipment& shipment, const ReportChoices& choices)
{
    const auto pages = std::make_shared<const ShipmentPages>(shipment, choices);
    PdfContent content{.title = shipmentTitle(shipment),
                       .pageSize = pageSizeOf(choices.paper),
                       .pages = pages->count(),
                       .paint = [pages](QPainter& painter, int page) { pages->paint(painter, page); }};
    if (!choices.bagLabel)
        for (const OutgoingCase& each : shipment.cases)
            content.attachments.push_back(
                {enclosureName(each.record, content.attachments.size() + 1) + ".jsonl", each.journal});
    return content;
}

} // namespace lt
