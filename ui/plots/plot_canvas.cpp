#include "plots/plot_canvas.h"

#include <QPicture>
#include <qcustomplot.h>

namespace lt {
namespace {

class PaintedLayer : public QCPLayerable {
public:
    PaintedLayer(QCustomPlot* plot, const QString& layerName, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layerName), m_paint(std::move(paint))
    {
    }

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override { m_paint(*painter); }

private:
    std::function<void(QPainter&)> m_paint;
};

} // namespace

void paintOnLayer(QCustomPlot& plot, const QString& layer, std::function<void(QPainter&)> paint)
{
    new PaintedLayer(&plot, layer, std::move(paint));
}

void styleAxis(QCPAxis& axis, const Inks& inks, const QFont& font)
{
    // An axis line would read as a row of zeros.
    axis.setBasePen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.setTickLength(0, 0);
    axis.setTickPen(QPen(Qt::transparent));
    axis.setNumberFormat("g"); // leaves "1e-5" as the text has it
    axis.setTickLabelFont(font);
    axis.setTickLabelColor(inks.grey(0.75F));
    axis.grid()->setLayer("grid");
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.grid()->setPen(QPen(inks.grey(0.14F), 0.6));
}

void paintOnPaper(QPainter& painter, const QRectF& area, QCustomPlot& plot)
{
    QPicture picture;
    QCPPainter recorder(&picture);
    recorder.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    plot.toPainter(&recorder, qRound(area.width()), qRound(area.height()));
    recorder.end();

    painter.save();
    painter.translate(area.topLeft());
    // Playing a picture scales it by the ratio of the two resolutions; undo that.
    painter.scale(static_cast<double>(picture.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(picture.logicalDpiY()) / painter.device()->logicalDpiY());
    painter.drawPicture(0, 0, picture);
    painter.restore();
}

QString powerOfTenText(int exponent)
{
    if (exponent < 0)
        return QString("1e%1").arg(exponent);
    const QStringList suffixes{"", "k", "M", "G", "T", "P", "E"};
    return "1" + QString(exponent % 3, '0') + suffixes.value(exponent / 3);
}

} // namespace lt
