#pragma once

#include "desktop/preferences.h"

#include <QString>

class QPalette;

namespace lt {

/// resources/style.qss in the colours of `palette`, light or dark.
QString styleSheetFor(const QPalette& palette, bool largeType);

QPalette paletteFor(Theme theme);

} // namespace lt
