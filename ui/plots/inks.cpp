#include "plots/inks.h"

namespace lt {

Inks::Inks(const QPalette& palette)
    : paper(palette.color(QPalette::Active, QPalette::Base)),
      text(palette.color(QPalette::Active, QPalette::Text))
{
    const bool dark = paper.lightness() < text.lightness();
    accent = QColor(dark ? 0x56B4E9 : 0x0067A5);
    alarm = QColor(dark ? 0xFF8A5C : 0xB93C00);
    good = QColor(dark ? 0x3FCFA0 : 0x007A5A);
    ends[End::Near] = accent;
    ends[End::Far] = QColor(dark ? 0xF0B429 : 0xB87400);
}

QColor Inks::tint(const QColor& ink, float strength) const
{
    const auto mix = [strength](float from, float to) { return from + (to - from) * strength; };
    return QColor::fromRgbF(mix(paper.redF(), ink.redF()), mix(paper.greenF(), ink.greenF()),
                            mix(paper.blueF(), ink.blueF()));
}

QPalette paperPalette()
{
    QPalette palette;
    palette.setColor(QPalette::Base, Qt::white);
    palette.setColor(QPalette::Text, Qt::black);
    return palette;
}

} // namespace lt
