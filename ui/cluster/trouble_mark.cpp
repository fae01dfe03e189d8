#include "cluster/trouble_mark.h"

#include <QCoreApplication>
#include <QPainter>

namespace lt {
namespace {

struct MarkLook {
    const char* name;
    const char* sign;
    QRgb fill;
    Qt::GlobalColor ink;
};

// In the order of Trouble. The hues are Okabe and Ito's.
constexpr auto markLooks = std::to_array<MarkLook>({
    {QT_TRANSLATE_NOOP("TroubleMark", "Physical"), "✕", 0xD55E00, Qt::white},
    {QT_TRANSLATE_NOOP("TroubleMark", "Congestion"), "≈", 0x56B4E9, Qt::black},
    {QT_TRANSLATE_NOOP("TroubleMark", "Configuration"), "≠", 0x0072B2, Qt::white},
    {QT_TRANSLATE_NOOP("TroubleMark", "Passed on"), "→", 0xCC79A7, Qt::black},
    {QT_TRANSLATE_NOOP("TroubleMark", "Host"), "H", 0x009E73, Qt::white},
    {QT_TRANSLATE_NOOP("TroubleMark", "Unknown"), "?", 0xF0E442, Qt::black},
});
static_assert(markLooks.size() == namesOf(Trouble{}).size());

} // namespace

TroubleMark::TroubleMark(Trouble trouble)
{
    const MarkLook& look = markLooks.at(static_cast<std::size_t>(trouble));
    name = QCoreApplication::translate("TroubleMark", look.name);
    sign = QString::fromUtf8(look.sign);
    fill = look.fill;
    ink = look.ink;
}

void TroubleMark::paint(QPainter& painter, const QRect& box) const
{
    painter.save();
    painter.fillRect(box, fill);
    QFont font = painter.font();
    font.setPixelSize(box.height() - 1);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(box, Qt::AlignCenter, sign);
    painter.restore();
}

} // namespace lt
