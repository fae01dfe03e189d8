#include "plots/outlier_marks.h"

namespace lt {

OutlierMark outlierMark(OutlierCause cause, const Inks& inks)
{
    constexpr double reach = OutlierMark::size / 2;
    QPainterPath shape;
    const auto mark = [&](const QColor& ink, const char* label) {
        return OutlierMark{shape, QPen(ink, 1.2), label};
    };
    switch (cause) {
    case OutlierCause::Host:
        shape.addPolygon(QPolygonF({{0, -reach}, {reach, reach}, {-reach, reach}, {0, -reach}}));
        return mark(inks.accent, "node stall");
    case OutlierCause::PeerHost:
        shape.addPolygon(QPolygonF({{0, reach}, {reach, -reach}, {-reach, -reach}, {0, reach}}));
        return mark(inks.good, "peer stall");
    case OutlierCause::PathLoss:
        shape.addPolygon(QPolygonF(QList<QPointF>{{-reach, -reach}, {reach, reach}}));
        shape.addPolygon(QPolygonF(QList<QPointF>{{-reach, reach}, {reach, -reach}}));
        return mark(inks.alarm, "loss");
    case OutlierCause::Congestion:
        shape.addRect(-reach + 0.5, -reach + 0.5, 2 * reach - 1, 2 * reach - 1);
        return mark(inks.ends[End::Far], "congestion");
    case OutlierCause::Unexplained:
        break;
    }
    shape.addEllipse(QPointF(), reach - 0.5, reach - 0.5);
    return mark(inks.grey(0.75F), "unexplained");
}

} // namespace lt
