#pragma once

#include "plots/inks.h"

#include <QRectF>

#include <functional>

class QCPAxis;
class QCustomPlot;
class QPainter;

// What the plots ask of QCustomPlot alike.
namespace lt {

/// Lets plain QPainter code draw on one of the plot's layers, for as long as the plot lives.
void paintOnLayer(QCustomPlot& plot, const QString& layer, std::function<void(QPainter&)> paint);

/// Quiet labels and a pale grid, with no ticks.
void styleAxis(QCPAxis& axis, const Inks& inks, const QFont& font);

/// Paints the plot as vectors.
void paintOnPaper(QPainter& painter, const QRectF& area, QCustomPlot& plot);

/// "1", "10", "1k", "100M", and "1e-2" under 1.
QString powerOfTenText(int exponent);

} // namespace lt
