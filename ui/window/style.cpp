#include "window/style.h"

#include "plots/inks.h"

#include <QFile>

namespace lt {

QString styleSheetFor(const QPalette& palette)
{
    QFile file(":/style.qss");
    QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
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
