#include "plots/outlier_marks.h"

#include <QObject>

namespace lt {

OutlierMark outlierMark(OutlierCause cause, const Inks& inks)
{
    constexpr double reach = OutlierMark::size / 2;
    QPainterPath shape;
    const auto mark = [&](const QColor& ink, const QString& label) {
        return OutlierMark{shape, QPen(ink, 1.2), label};
    };
    switch (cause) {
    case OutlierCause::Host:
        shape.addPolygon(QPolygonF({{0, -reach}, {reach, reach}, {-reach, reach}, {0, -reach}}));
        return mark(inks.accent, QObject::tr("node stall"));
    case OutlierCause::PeerHost:
        shape.addPolygon(QPolygonF({{0, reach}, {reach, -reach}, {-reach, -reach}, {0, reach}}));
        return mark(inks.good, QObject::tr("peer stall"));
    case OutlierCause::PathLoss:
        shape.addPolygon(QPolygonF(QList<QPointF>{{-reach, -reach}, {reach, reach}}));
        shape.addPolygon(QPolygonF(QList<QPointF>{{-reach, reach}, {reach, -reach}}));
        return mark(inks.alarm, QObject::tr("loss"));
    case OutlierCause::Congestion:
        shape.addRect(-reach + 0.5, -reach + 0.5, 2 * reach - 1, 2 * reach - 1);
        return mark(inks.ends[End::Far], QObject::tr("congestion"));
    case OutlierCause::Unexplained:
        break;
    }
    shape.addEllipse(QPointF(), reach - 0.5, reach - 0.5);
    return mark(inks.grey(0.75F), QObject::tr("unexplained"));
}

} // namespace lt
