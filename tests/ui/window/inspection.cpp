#include "inspection.h"

#include <QAccessible>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <gtest/gtest.h>

#include <set>

namespace lt::test {
namespace {

void expectRoomForWords(const QWidget& widget)
{
    const auto widthOf = [&](const QString& text) { return widget.fontMetrics().size(0, text).width(); };
    if (const auto* label = qobject_cast<const QLabel*>(&widget); label && label->wordWrap()) {
        EXPECT_GE(label->height(), label->heightForWidth(label->width())) << label->text().toStdString();
    } else if (label) {
        EXPECT_GE(label->width(), widthOf(label->text())) << label->text().toStdString();
    } else if (const auto* choice = qobject_cast<const QCheckBox*>(&widget)) {
        EXPECT_GE(choice->width(), choice->sizeHint().width()) << choice->text().toStdString();
    } else if (const auto* button = qobject_cast<const QPushButton*>(&widget)) {
        EXPECT_GE(button->width(), widthOf(button->text())) << button->text().toStdString();
    } else if (const auto* chooser = qobject_cast<const QComboBox*>(&widget)) {
        constexpr int edgesAndArrow = 38;
        EXPECT_GE(chooser->width() - edgesAndArrow, widthOf(chooser->currentText()))
            << chooser->currentText().toStdString();
    } else if (const auto* field = qobject_cast<const QLineEdit*>(&widget);
               field && !field->placeholderText().contains('/')) {
        constexpr int edges = 24; // a path may have any length
        EXPECT_GE(field->width() - edges, widthOf(field->placeholderText()))
            << field->placeholderText().toStdString();
    }
}

void inspectWidget(QWidget& widget)
{
    constexpr int fingertip = 30;
    SCOPED_TRACE(widget.metaObject()->className() + (" " + widget.objectName().toStdString()));
    const bool takesKeys = (widget.focusPolicy() & Qt::TabFocus) != 0;
    if (const auto* label = qobject_cast<QLabel*>(&widget)) {
        EXPECT_EQ(label->textFormat(), Qt::PlainText);
        EXPECT_TRUE(label->pixmap().isNull() ||
                    label->pixmap().devicePixelRatio() == label->devicePixelRatio());
    } else if (const auto* scroller = qobject_cast<QScrollArea*>(&widget)) {
        EXPECT_EQ(scroller->horizontalScrollBar()->maximum(), 0);
    } else if (takesKeys && !widget.focusProxy()) {
        EXPECT_FALSE(QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name).isEmpty());
    }
    if (const auto* button = qobject_cast<QPushButton*>(&widget)) {
        // The arrow keys work a group, and the field beside a plus or a minus.
        EXPECT_TRUE(takesKeys || button->group() || button->text().size() == 1);
        EXPECT_GE(std::min(button->width(), button->height()), fingertip);
    }
    expectRoomForWords(widget);
}

/// Smoothed edges have many shades. Drawn at double scale, those don't all come in blocks of four.
bool isBlownUp(const QImage& picture, const QRect& tile)
{
    std::set<QRgb> shades;
    for (int y = tile.top(); y < tile.bottom(); y += 2) {
        const auto* upper = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        const auto* lower = reinterpret_cast<const QRgb*>(picture.constScanLine(y + 1));
        for (int x = tile.left(), right = tile.right(); x < right; x += 2) {
            if (upper[x] != upper[x + 1] || upper[x] != lower[x] || upper[x] != lower[x + 1])
                return false;
            if (x > 0 && upper[x] != upper[x - 1])
                shades.insert(upper[x]);
        }
    }
    return shades.size() > 8;
}

} // namespace

void inspectWidgetsOf(const QWidget& window)
{
    for (QWidget* each : window.findChildren<QWidget*>())
        if (each->isVisible())
            inspectWidget(*each);
}

bool hasBlownUpPart(const QImage& picture)
{
    constexpr int side = 12;
    const QImage pixels = picture.convertToFormat(QImage::Format_RGB32);
    for (int y = 0; y + side <= pixels.height(); y += side)
        for (int x = 0; x + side <= pixels.width(); x += side)
            if (isBlownUp(pixels, {x, y, side, side}))
                return true;
    return false;
}

} // namespace lt::test
