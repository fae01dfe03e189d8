#pragma once

#include <QString>

class QPalette;

namespace lt {

/// resources/style.qss in the colours of `palette`, light or dark.
QString styleSheetFor(const QPalette& palette);

} // namespace lt
