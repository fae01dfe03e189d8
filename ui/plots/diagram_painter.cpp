#include "plots/diagram_painter.h"

#include "plots/inks.h"
#include "plots/shown_text.h"

#include <QFontMetricsF>
#include <QObject>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <numeric>

namespace lt {
namespace {

// The drawing's own units, from the top: the two boxes with the cable between them, labels, captions.
constexpr double boxHeight = 88;
constexpr double portsTop = 30;
constexpr double portSize = 25;
constexpr double portPitch = 29;
constexpr double cableY = 72;
constexpr double labelY = 103;
constexpr double captionY = 123;
constexpr double moduleWidth = 44;
constexpr double boxPadding = 10;

class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const LinkDiagram& diagram, const QPalette& palette, double width)
        : m_painter(painter), m_diagram(diagram), m_inks(palette), m_font(painter.font()),
          m_node(1, 1, width * 0.2, boxHeight)
    {
        const double farWidth = width * (diagram.farKind == FarKind::Switch ? 0.34 : 0.2);
        m_far = QRectF(width - 1 - farWidth, 1, farWidth, boxHeight);
    }

    void paint()
    {
        const bool farKnown = m_diagram.farKind != FarKind::Unknown;
        paintBox(m_node, oneLine(m_diagram.node), Qt::SolidLine);
        paintBox(m_far, farKnown ? oneLine(m_diagram.farNode) : QObject::tr("Far end"),
                 farKnown ? Qt::SolidLine : Qt::DashLine);
        const auto portX = m_diagram.farKind == FarKind::Switch ? paintPorts() : std::nullopt;
        paintCable(portX);
        paintCard(Part::Nic, m_node.adjusted(boxPadding, 0, 4, 0), oneLine(m_diagram.adapter));
        if (m_diagram.farKind != FarKind::Switch)
            paintCard(Part::SwitchPort, m_far.adjusted(-4, 0, -boxPadding, 0),
                      farKnown ? oneLine(m_diagram.farAdapter) : QObject::tr("not identified"));
        paintState();

        const double middle = (m_node.right() + m_far.left()) / 2;
        const double span = m_far.left() - m_node.right();
        paintLabel(Part::Nic, m_node.center().x(), m_node.width() * (m_diagram.optics ? 0.7 : 1));
        paintLabel(Part::Cable, middle, span * (m_diagram.optics ? 0.3 : 0.9));
        // Under its port, as far as the box's edge and the module's label allow.
        const double portLabelX = std::clamp(portX.value_or(m_far.center().x()),
                                             m_far.left() + (m_diagram.optics ? 80 : 50), m_far.right() - 62);
        paintLabel(Part::SwitchPort, portLabelX, 124);
        if (m_diagram.optics) {
            paintModule(Part::HostModule, m_node.right() + 4 + moduleWidth / 2);
            paintModule(Part::SwitchModule, m_far.left() - 4 - moduleWidth / 2);
        }
    }

private:
    bool marked(Part part) const { return m_diagram.parts[part].faulty || m_diagram.parts[part].toHandle; }

    QColor inkOf(Part part) const
    {
        if (m_diagram.parts[part].faulty)
            return m_inks.alarm;
        return m_diagram.parts[part].toHandle ? m_inks.accent : m_inks.grey(0.65F);
    }

    QFontMetricsF useFont(int pixels, bool bold)
    {
        m_font.setPixelSize(pixels);
        m_font.setBold(bold);
        m_font.setHintingPreference(QFont::PreferNoHinting);
        m_painter.setFont(m_font);
        return QFontMetricsF(m_font);
    }

    void write(const QRectF& box, const QString& text, const QColor& ink,
               Qt::Alignment align = Qt::AlignHCenter)
    {
        m_painter.setPen(ink);
        m_painter.drawText(box, QFontMetricsF(m_font).elidedText(text, Qt::ElideMiddle, box.width()),
                           QTextOption(align | Qt::AlignVCenter));
    }

    void outline(const QRectF& box, const QPen& pen, const QColor& fill, double radius)
    {
        m_painter.setPen(pen);
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(box, radius, radius);
    }

    void paintPartBody(Part part, const QRectF& box)
    {
        outline(box, QPen(inkOf(part), marked(part) ? 2.5 : 1.2),
                marked(part) ? m_inks.tint(inkOf(part), 0.14F) : m_inks.paper, 3);
    }

    void paintCross(QPointF centre, double arm, const QColor& ink)
    {
        m_painter.setPen(QPen(ink, 1.8, Qt::SolidLine, Qt::RoundCap));
        m_painter.drawLine(centre + QPointF(-arm, -arm), centre + QPointF(arm, arm));
        m_painter.drawLine(centre + QPointF(-arm, arm), centre + QPointF(arm, -arm));
    }

    void paintFaultBadge(Part part, QPointF centre)
    {
        if (!m_diagram.parts[part].faulty)
            return;
        m_painter.setPen(QPen(m_inks.paper, 1.5));
        m_painter.setBrush(m_inks.alarm);
        m_painter.drawEllipse(centre, 9, 9);
        paintCross(centre, 3.3, m_inks.paper);
    }

    void paintBox(const QRectF& box, const QString& name, Qt::PenStyle edge)
    {
        outline(box, QPen(m_inks.grey(0.4F), 1, edge), m_inks.grey(0.05F), 6);
        useFont(14, true);
        write({box.left() + boxPadding, 5, box.width() - 2 * boxPadding, 22}, name, m_inks.text,
              Qt::AlignLeft);
    }

    void paintCard(Part part, const QRectF& across, const QString& name)
    {
        const QRectF card(across.left(), 46, across.width(), 36);
        paintPartBody(part, card);
        useFont(13, false);
        write(card.adjusted(4, 0, -4, 0), name, m_inks.text);
        paintFaultBadge(part, {card.center().x(), card.top() - 2});
    }

    void paintModule(Part part, double x)
    {
        const QRectF body(x - moduleWidth / 2, cableY - 9, moduleWidth, 18);
        paintPartBody(part, body);
        paintFaultBadge(part, body.center());
        paintLabel(part, x + (part == Part::HostModule ? 16 : -24), 140);
    }

    /// Returns where the current port is.
    std::optional<double> paintPorts()
    {
        const auto places =
            portsInView(m_diagram, static_cast<int>((m_far.width() - boxPadding) / portPitch));
        double x = m_far.center().x() - (static_cast<double>(places.size()) - 1) * portPitch / 2;
        std::optional<double> currentX;
        for (const auto& port : places) {
            const QRectF box(x - portSize / 2, portsTop, portSize, portSize);
            if (port) {
                paintPort(*port, box);
            } else {
                useFont(13, false);
                write(box, "…", m_inks.grey(0.65F));
            }
            if (port && port->number == m_diagram.currentPort)
                currentX = x;
            else if (port && port->number == m_diagram.targetPort)
                paintArrowTo(x);
            x += portPitch;
        }
        return currentX;
    }

    void paintPort(const DiagramPort& port, const QRectF& box)
    {
        const bool current = port.number == m_diagram.currentPort;
        const bool target = port.number == m_diagram.targetPort;
        QColor digits = m_inks.grey(port.taken ? 0.65F : 0.85F);
        if (current) {
            const bool stays = !m_diagram.targetPort || target;
            const QColor fill =
                marked(Part::SwitchPort) && stays ? inkOf(Part::SwitchPort) : m_inks.grey(0.8F);
            outline(box, QPen(fill, 1.2), fill, 3);
            digits = m_inks.paper;
        } else if (target) {
            outline(box, QPen(m_inks.accent, 3), m_inks.tint(m_inks.accent, 0.14F), 3);
            digits = m_inks.text;
        } else {
            outline(box, QPen(m_inks.grey(port.taken ? 0.2F : 0.45F), 1),
                    port.taken ? m_inks.grey(0.16F) : m_inks.paper, 3);
        }
        // A long name, such as Ethernet1/12, is told apart by its end.
        const QString label =
            port.label.empty() ? QString::number(port.number) : oneLine(port.label).right(5);
        useFont(label.size() > 3 ? 8 : label.size() > 2 ? 10 : 13, current || target);
        write(box.adjusted(-2, 0, 2, 0), label, digits);
    }

    void paintArrowTo(double x)
    {
        const double tip = portsTop + portSize + 3;
        m_painter.setPen(QPen(m_inks.accent, 2.5, Qt::DotLine, Qt::FlatCap));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawPolyline(QPolygonF({{m_far.left(), cableY}, {x, cableY}, {x, tip + 8}}));
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_inks.accent);
        m_painter.drawPolygon(QPolygonF({{x, tip}, {x - 6.5, tip + 9}, {x + 6.5, tip + 9}}));
    }

    void paintCable(std::optional<double> portX)
    {
        QPainterPath path({m_node.right(), cableY});
        if (portX) {
            path.lineTo(*portX - 9, cableY);
            path.quadTo(*portX, cableY, *portX, cableY - 9);
            path.lineTo(*portX, portsTop + portSize);
        } else {
            path.lineTo(m_far.left(), cableY);
        }
        QPen pen(inkOf(Part::Cable), marked(Part::Cable) ? 6 : 3.5, Qt::SolidLine, Qt::FlatCap);
        if (m_diagram.state == PortState::Down)
            pen.setDashPattern({2.5, 1.2});
        m_painter.strokePath(path, pen);
        paintFaultBadge(Part::Cable, {(m_node.right() + m_far.left()) / 2, cableY});
        if (portX)
            paintFaultBadge(Part::SwitchPort, {*portX + portSize / 2 + 1, portsTop + portSize + 3});
    }

    void paintState()
    {
        const QRectF row(m_node.right() + 8, 14, m_far.left() - m_node.right() - 16, 20);
        const QString text = oneLine(m_diagram.stateText);
        const double width = std::min(useFont(13, true).horizontalAdvance(text) + 2, row.width() - 18);
        const QPointF lamp(row.center().x() - width / 2 - 3, row.center().y());
        write({lamp.x() + 11, row.top(), width, row.height()}, text, m_inks.text);
        useFont(13, false);
        write(row.translated(0, 19), oneLine(m_diagram.rate), m_inks.grey(0.75F));

        if (m_diagram.state == PortState::Down)
            return paintCross(lamp, 4, m_inks.alarm);
        const bool up = m_diagram.state == PortState::Active;
        m_painter.setPen(QPen(up ? m_inks.good : m_inks.grey(0.65F), 1.5));
        m_painter.setBrush(up ? m_inks.good : m_inks.paper);
        m_painter.drawEllipse(lamp, 4.5, 4.5);
    }

    // A marked part's label is reversed out of a tag that points at it, which shows without colour too.
    void paintLabel(Part part, double x, double room)
    {
        const DiagramPart& shown = m_diagram.parts[part];
        const QString label = oneLine(shown.label);
        const int pixels = m_diagram.optics ? 12 : 13;
        const double width = std::min(useFont(pixels, marked(part)).horizontalAdvance(label) + 14, room);
        const QRectF tag(x - width / 2, labelY - 9, width, 19);
        if (marked(part)) {
            outline(tag, Qt::NoPen, inkOf(part), 4);
            m_painter.drawPolygon(
                QPolygonF({{x, tag.top() - 5}, {x - 6, tag.top() + 1}, {x + 6, tag.top() + 1}}));
        }
        write(tag, label, marked(part) ? m_inks.paper : m_inks.text);

        const QString caption = oneLine(shown.caption);
        useFont(13, shown.faulty);
        write({x - room / 2, captionY - 9, room, 19},
              shown.faulty ? (QObject::tr("FAULTY") + ' ' + caption).trimmed() : caption,
              shown.faulty ? m_inks.alarm : m_inks.grey(0.75F));
    }

    QPainter& m_painter;
    const LinkDiagram& m_diagram;
    Inks m_inks;
    QFont m_font;
    QRectF m_node;
    QRectF m_far;
};

std::vector<std::optional<DiagramPort>> withGaps(const std::vector<DiagramPort>& ports,
                                                 const std::vector<bool>& chosen)
{
    std::vector<std::optional<DiagramPort>> places;
    for (std::size_t index = 0; index < ports.size(); ++index) {
        if (chosen[index])
            places.emplace_back(ports[index]);
        else if (places.empty() || places.back())
            places.emplace_back();
    }
    return places;
}

} // namespace

std::vector<std::optional<DiagramPort>> portsInView(const LinkDiagram& diagram, int places)
{
    const auto& ports = diagram.ports;
    const auto distance = [&](std::size_t index) {
        const auto from = [&](int number) { return std::abs(std::int64_t{ports[index].number} - number); };
        const int current = diagram.currentPort.value_or(diagram.targetPort.value_or(0));
        return std::min(from(current), from(diagram.targetPort.value_or(current)));
    };
    std::vector<std::size_t> nearestFirst(ports.size());
    std::iota(nearestFirst.begin(), nearestFirst.end(), 0);
    std::stable_sort(nearestFirst.begin(), nearestFirst.end(),
                     [&](std::size_t a, std::size_t b) { return distance(a) < distance(b); });

    std::vector<bool> chosen(ports.size());
    for (const std::size_t index : nearestFirst) {
        chosen[index] = true;
        if (distance(index) > 0 && std::ssize(withGaps(ports, chosen)) > places)
            chosen[index] = false;
    }
    return withGaps(ports, chosen);
}

void paintLinkDiagram(QPainter& painter, const QRectF& area, const LinkDiagram& diagram,
                      const QPalette& palette)
{
    if (area.isEmpty())
        return;
    const double scale =
        std::min(area.width() / linkDiagramSize.width(), area.height() / linkDiagramSize.height());
    const double width = std::min(area.width() / scale, linkDiagramSize.width() * 1.5);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(area.center());
    painter.scale(scale, scale);
    painter.translate(-width / 2, -linkDiagramSize.height() / 2);
    DiagramPainter(painter, diagram, palette, width).paint();
    painter.restore();
}

} // namespace lt
