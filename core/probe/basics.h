#pragma once

#include "protocol/messages.h"

#include <chrono>
#include <functional>

namespace lt::probe {

using Clock = std::chrono::steady_clock;

/// Sends a reply to the desktop. Any thread may call it.
using Send = std::function<void(const protocol::Reply&)>;

} // namespace lt::probe
