#include "window/style.h"

#include "plots/inks.h"

#include <QFile>

namespace lt {

namespace {

QString resourceText(const QString& name)
{
    QFile file(":/" + name);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

QPalette paletteFor(Theme theme)
{
    // One with nothing set leaves every colour to the desktop.
    if (theme == Theme::Desktop) {
        QPalette none;
        none.setResolveMask(0);
        return none;
    }
    const bool dark = theme == Theme::Dark;
    const QColor text(dark ? 0xECEFF1 : 0x000000);
    const QColor paper(dark ? 0x1B1E21 : 0xFFFFFF);
    const QColor ground(dark ? 0x272B2F : 0xEFEFEF);
    QPalette palette(text, ground, ground.lighter(), ground.darker(), ground.darker(150), text, text, paper,
                     ground);
    palette.setColor(QPalette::PlaceholderText, dark ? 0x9AA0A6 : 0x6B6B6B);
    palette.setColor(QPalette::Highlight, Inks(palette).accent);
    palette.setColor(QPalette::HighlightedText, paper);
    return palette;
}

QString styleSheetFor(const QPalette& palette, bool largeType)
{
    QString sheet = resourceText("style.qss") + (largeType ? resourceText("large-type.qss") : QString());
    const Inks inks(palette);
    // A name comes before any that it starts with.
    for (const auto& [name, colour] : {std::pair{"$accentWash", inks.tint(inks.accent, 0.12F)},
                                       {"$accentDeep", inks.accent.darker(115)},
                                       {"$accent", inks.accent},
                                       {"$alarmWash", inks.tint(inks.alarm, 0.14F)},
                                       {"$alarm", inks.alarm},
                                       {"$goodWash", inks.tint(inks.good, 0.12F)},
                                       {"$good", inks.good},
                                       {"$practiceWash", inks.tint(inks.ends[End::Far], 0.09F)},
                                       {"$paper", inks.paper},
                                       {"$ground", inks.grey(0.04F)},
                                       {"$line", inks.grey(0.15F)},
                                       {"$edge", inks.grey(0.36F)},
                                       {"$muted", inks.grey(0.68F)},
                                       {"$text", inks.text}})
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace lt
