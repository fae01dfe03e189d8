#pragma once

#include "link/latency.h"
#include "plots/inks.h"

#include <QPainterPath>
#include <QPen>

namespace lt {

/// How outliers of one cause are drawn. Each cause has a shape of its own, so colour isn't needed.
struct OutlierMark {
    QPainterPath shape; ///< Around the origin, about `size` pixels across.
    QPen pen;
    QString label; ///< For a key.

    static constexpr double size = 6;
};

OutlierMark outlierMark(OutlierCause cause, const Inks& inks);

} // namespace lt
