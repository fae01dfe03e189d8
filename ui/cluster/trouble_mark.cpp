#include "cluster/trouble_mark.h"

#include "base/i18n.h"

#include <QIcon>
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
    {i18nLater("Physical"), "✕", 0xD55E00, Qt::white},
    {i18nLater("Congestion"), "≈", 0x56B4E9, Qt::black},
    {i18nLater("Configuration"), "≠", 0x0072B2, Qt::white},
    {i18nLater("Passed on"), "→", 0xCC79A7, Qt::black},
    {i18nLater("Host"), "H", 0x009E73, Qt::white},
    {i18nLater("Unknown"), "?", 0xF0E442, Qt::black},
});
static_assert(markLooks.size() == namesOf(Trouble{}).size());

} // namespace

TroubleMark::TroubleMark(Trouble trouble)
{
    const MarkLook& look = markLooks.at(static_cast<std::size_t>(trouble));
    name = QString::fromUtf8(translated(look.name));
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

QIcon TroubleMark::icon() const
{
    QIcon icon;
    for (const int size : {16, 32, 48}) {
        QPixmap picture(size, size);
        QPainter painter(&picture);
        paint(painter, picture.rect());
        painter.end();
        // Or the chosen row would tint it.
        for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected})
            icon.addPixmap(picture, mode);
    }
    return icon;
}

} // namespace lt
