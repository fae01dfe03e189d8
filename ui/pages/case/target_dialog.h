#pragma once

#include "casefile/events.h"

#include <functional>

class QWidget;

namespace lt {

/// Asks for a peer, an interface that isn't listed and a switch to log in to. Cancelling calls nothing.
void openTargetDialog(QWidget* parent, const Target& target, std::function<void(Target)> onChosen);

} // namespace lt
