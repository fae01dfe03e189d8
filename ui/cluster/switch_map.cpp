#include "cluster/switch_map.h"

#include "base/i18n.h"
#include "cluster/trouble_mark.h"
#include "plots/inks.h"
#include "plots/shown_text.h"
#include "survey/name_order.h"
#include "survey/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>

namespace lt {
namespace {

constexpr int mapPitch = 14;
constexpr int mapMargin = 6;
constexpr int mapNameHeight = 20;
/// Ports come in groups with a gap, as on a front panel, so that they can be counted.
constexpr int portsInAGroup = 8;
constexpr int groupGap = 5;

void paintQuietCell(QPainter& painter, const QRect& box, const Inks& inks, bool linked, bool waiting)
{
    if (!linked) {
        painter.fillRect(QRect(box.center(), QSize(2, 2)), inks.grey(0.5F));
    } else if (waiting) {
        painter.setPen(inks.grey(0.5F));
        painter.drawRect(box.adjusted(0, 0, -1, -1));
    } else {
        painter.fillRect(box, inks.grey(0.2F));
    }
}

class MapLegend : public QWidget {
public:
    MapLegend()
    {
        setObjectName("mapLegend");
        setFixedHeight(3 * mapNameHeight);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const Inks inks(palette());
        int entry = 0;
        const auto name = [&](const QString& text) {
            const QRect box(entry / 3 * width() / 3, entry % 3 * mapNameHeight + 2, mapPitch - 1,
                            mapPitch - 1);
            ++entry;
            painter.setPen(inks.text);
            painter.drawText(box.right() + 6, box.bottom() - 1, text);
            return box;
        };
        for (const Trouble trouble : survey::worstFirst) {
            const TroubleMark mark(trouble);
            mark.paint(painter, name(mark.name));
        }
        paintQuietCell(painter, name(displayed(i18nc("a link without errors", "Clean"))), inks, true, false);
        paintQuietCell(painter, name(SwitchMap::tr("Waiting")), inks, true, true);
        paintQuietCell(painter, name(SwitchMap::tr("No link")), inks, false, false);
    }
};

} // namespace

SwitchMap::SwitchMap()
{
    setObjectName("switchMap");
    setAccessibleName(tr("Map of the switches' ports"));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(mapPitch);
}

void SwitchMap::showRanking(SharedRanking ranking)
{
    m_ranking = std::move(ranking);
    const auto& nodes = m_ranking->nodes;
    std::vector<survey::Node> switches;
    std::vector<std::size_t> rowOf(nodes.size());
    m_rows.clear();
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!nodes[node].isSwitch)
            continue;
        rowOf[node] = m_rows.size();
        switches.push_back(nodes[node]);
        Row& row = m_rows.emplace_back(Row{node});
        for (int port = 1; port <= nodes[node].portCount; ++port)
            row.cells.push_back({port});
    }
    // The troubled ones by their worst link, then the others by name.
    auto order = placesByName(switches);
    for (std::size_t& place : order)
        place += m_ranking->troubled;
    for (std::size_t index = m_ranking->links.size(); index-- > 0;) {
        const survey::RankedLink& link = m_ranking->links[index];
        for (const survey::RankedEnd* end : link.ends()) {
            if (!nodes[end->place.node].isSwitch)
                continue;
            auto& cells = m_rows[rowOf[end->place.node]].cells;
            auto cell = std::partition_point(cells.begin(), cells.end(),
                                             [&](const Cell& each) { return each.port < end->place.port; });
            if (cell == cells.end() || cell->port != end->place.port)
                cell = cells.insert(cell, {end->place.port});
            cell->link = &link;
            if (link.trouble)
                order[rowOf[end->place.node]] = index;
        }
    }
    std::stable_sort(m_rows.begin(), m_rows.end(),
                     [&](const Row& a, const Row& b) { return order[rowOf[a.node]] < order[rowOf[b.node]]; });
    layOut();
}

void SwitchMap::layOut()
{
    m_cellsInALine = portsInAGroup * std::max(1, (viewport()->width() - 2 * mapMargin + groupGap) /
                                                     (portsInAGroup * mapPitch + groupGap));
    int top = 0;
    for (Row& row : m_rows) {
        row.top = top;
        top += mapNameHeight +
               (static_cast<int>(row.cells.size()) + m_cellsInALine - 1) / m_cellsInALine * mapPitch +
               mapMargin;
    }
    verticalScrollBar()->setRange(0, std::max(0, top - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void SwitchMap::mark(std::optional<std::size_t> id)
{
    viewport()->update();
    if (std::exchange(m_marked, id) == id)
        return;
    std::optional<int> top;
    for (const Row& row : m_rows) {
        for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
            if (!row.cells[cell].link || row.cells[cell].link->id != id)
                continue;
            if (viewport()->rect().contains(boxOf(row, cell)))
                return;
            top = top.value_or(row.top);
        }
    }
    if (top)
        verticalScrollBar()->setValue(*top);
}

QRect SwitchMap::boxOf(const Row& row, std::size_t cell) const
{
    const int column = static_cast<int>(cell) % m_cellsInALine;
    return {mapMargin + column * mapPitch + column / portsInAGroup * groupGap,
            row.top + mapNameHeight + static_cast<int>(cell) / m_cellsInALine * mapPitch -
                verticalScrollBar()->value(),
            mapPitch - 1, mapPitch - 1};
}

const survey::RankedLink* SwitchMap::linkAt(QPoint point) const
{
    const auto after = std::partition_point(m_rows.begin(), m_rows.end(), [&](const Row& row) {
        return row.top <= point.y() + verticalScrollBar()->value();
    });
    if (after == m_rows.begin())
        return nullptr;
    const Row& row = *std::prev(after);
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell)
        if (boxOf(row, cell).adjusted(0, 0, 1, 1).contains(point))
            return row.cells[cell].link;
    return nullptr;
}

void SwitchMap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    const Inks inks(palette());
    if (m_rows.empty()) {
        painter.setPen(inks.grey(0.7F));
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No switch is known yet."));
    }
    QRegion frames;
    for (const Row& row : m_rows) {
        const int top = row.top - verticalScrollBar()->value();
        if (top > viewport()->height() || boxOf(row, row.cells.size()).bottom() < 0)
            continue;
        painter.setPen(inks.text);
        painter.drawText(mapMargin, top + mapNameHeight - 6,
                         fontMetrics().elidedText(oneLine(m_ranking->nodes[row.node].name), Qt::ElideMiddle,
                                                  viewport()->width() - 2 * mapMargin));
        for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
            const QRect box = boxOf(row, cell);
            const survey::RankedLink* link = row.cells[cell].link;
            if (link && link->trouble)
                TroubleMark(*link->trouble).paint(painter, box);
            else
                paintQuietCell(painter, box, inks, link != nullptr, link && link->waiting);
            if (link && link->id == m_marked)
                frames += QRegion(box.adjusted(-3, -3, 3, 3)) - box;
        }
    }
    for (const QRect& side : frames)
        painter.fillRect(side, inks.text);
}

void SwitchMap::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void SwitchMap::mousePressEvent(QMouseEvent* event)
{
    if (const survey::RankedLink* link = linkAt(event->position().toPoint()))
        emit linkClicked(link->id);
}

bool SwitchMap::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const survey::RankedLink* link = linkAt(help->pos());
    // A tool tip guesses whether its text is markup, so it is given as markup.
    QToolTip::showText(
        help->globalPos(),
        link ? "<nobr>" + oneLine(linkText(*m_ranking, *link)).toHtmlEscaped() + "</nobr>" : QString(), this);
    return true;
}

QWidget* makeMapLegend()
{
    return new MapLegend;
}

} // namespace lt
