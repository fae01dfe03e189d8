#include "plots/link_diagram_view.h"

#include "plots/diagram_painter.h"
#include "plots/shown_text.h"

#include <QPainter>

namespace lt {
namespace {

QString spokenDiagram(const LinkDiagram& diagram)
{
    const QString nearEnd = oneLine(diagram.node + " " + diagram.adapter);
    const QString farEnd = oneLine(diagram.farNode + " " + diagram.farAdapter);
    QStringList sentences{diagram.farKind == FarKind::Unknown
                              ? LinkDiagramView::tr("From %1 to an unknown far end.").arg(nearEnd)
                          : diagram.currentPort
                              ? LinkDiagramView::tr("From %1 to %2 port %3.")
                                    .arg(nearEnd, farEnd, QString::number(*diagram.currentPort))
                              : LinkDiagramView::tr("From %1 to %2.").arg(nearEnd, farEnd),
                          oneLine(diagram.stateText) + '.'};
    for (const DiagramPart& part : diagram.parts.values)
        if (part.faulty)
            sentences << LinkDiagramView::tr("Faulty: %1.").arg(oneLine(part.label));
    return sentences.join(' ');
}

} // namespace

LinkDiagramView::LinkDiagramView()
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
