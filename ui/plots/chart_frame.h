#pragma once

#include "plots/inks.h"
#include "plots/plot_series.h"

#include <QFont>
#include <QPen>
#include <QRectF>

namespace lt {

/// A view that reaches beyond this many seconds gives its times in hours.
inline constexpr double longestInMinutes = 2 * 3600;

/// Where a chart's plots lie, and how it looks.
struct ChartFrame {
    QRectF whole;
    std::vector<QRectF> lanes; ///< Those in view, from the top. They are equally wide.
    std::optional<QRectF> rateLane;
    std::optional<PerEnd<QRectF>> errorLanes;
    std::optional<QRectF> latencyLane;
    TimeSpan shown;
    double errorsHeight = 1; ///< At the top of an error lane, as barHeight() counts.
    double fastest = 1;      ///< In microseconds, at the bottom of the latency lane.
    double decades = 1;      ///< From there to its top.
    double lowestRate = 1;   ///< The same two for the lane of bit error rates.
    double rateDecades = 1;
    Inks inks;
    QFont font;

    double xOf(double time) const;
    double yOfErrors(End end, double errors) const;
    double yOfRoundTrip(double microseconds) const;
    /// Zero, and any rate under the scale, lies at the bottom.
    double yOfRate(double rate) const;
};

/// A log scale with room for zero: one error stands as far above none as ten stand above one.
double barHeight(double errors);

/// The height of one line of notes. The chart leaves one above each plot, one for the trials' names at the
/// top, and two at the bottom for the times and the key.
int noteHeight(const QFont& font);

// How each kind of data is drawn, in the plots and in their keys.
QColor handlingInk(const Inks& inks);
QColor worstInk(const Inks& inks);
QPen underLoadPen(const Inks& inks, double width);
QPen limitPen(const Inks& inks);

} // namespace lt
