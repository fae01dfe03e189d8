#pragma once

#include "base/result.h"

#include <optional>
#include <string_view>

namespace lt {

/// A port as a person names it.
struct DevicePort {
    std::string device;
    std::optional<int> port;

    bool operator==(const DevicePort&) const = default;
};

/// Reads NAME or NAME:PORT.
Result<DevicePort> devicePortIn(std::string_view text);

} // namespace lt
