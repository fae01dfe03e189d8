#include "plots/link_diagram_view.h"

#include "plots/diagram_painter.h"
#include "plots/inks.h"

#include <QPainter>

namespace lt {
namespace {

QString spokenDiagram(const LinkDiagram& diagram)
{
    std::string text = diagram.node + " " + diagram.adapter + " to ";
    text += diagram.farKind == FarKind::Unknown ? "an unknown far end"
                                                : diagram.farNode + " " + diagram.farAdapter;
    if (diagram.currentPort)
        text += " port " + std::to_string(*diagram.currentPort);
    text += ". " + diagram.stateText + ".";
    for (const DiagramPart& part : diagram.parts.values)
        if (part.faulty)
            text += " " + part.label + " faulty.";
    return oneLine(text);
}

} // namespace

LinkDiagramView::LinkDiagramView(QWidget* parent) : QWidget(parent)
{
    setObjectName("linkDiagram");
    setAccessibleName(tr("Diagram of the link"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

void LinkDiagramView::setDiagram(const LinkDiagram& diagram)
{
    if (diagram == m_diagram)
        return;
    m_diagram = diagram;
    setAccessibleDescription(spokenDiagram(diagram));
    update();
}

QSize LinkDiagramView::sizeHint() const
{
    return (linkDiagramSize * 1.1).toSize();
}

QSize LinkDiagramView::minimumSizeHint() const
{
    return (linkDiagramSize * 0.75).toSize();
}

void LinkDiagramView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintLinkDiagram(painter, rect(), m_diagram, palette());
}

} // namespace lt
