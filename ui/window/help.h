#pragma once

class QWidget;

namespace lt {

/// Gives a window the actions that show the manual, on F1, and the version.
void addHelpActions(QWidget& window);

} // namespace lt
