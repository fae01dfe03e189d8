#pragma once

#include "report/link_diagram.h"

#include <QRectF>

class QPainter;
class QPalette;

namespace lt {

/// The size at which the diagram's text is 13 pixels high. It scales to any area, and uses spare width.
inline constexpr QSizeF linkDiagramSize(760, 134);

/// Paints in the family of the painter's font.
void paintLinkDiagram(QPainter& painter, const QRectF& area, const LinkDiagram& diagram,
                      const QPalette& palette);

/// The ports to draw in at most `places` places: the current one, the target, and those nearest to them.
/// An empty place stands for ports left out. The two that matter are always there.
std::vector<std::optional<DiagramPort>> portsInView(const LinkDiagram& diagram, int places);

} // namespace lt
