#include "link/device_port.h"

#include "base/numbers.h"
#include "base/text.h"

namespace lt {

Result<DevicePort> devicePortIn(std::string_view text)
{
    constexpr int lastPort = 255;
    const auto colon = text.rfind(':');
    if (colon == std::string_view::npos)
        return DevicePort{std::string(text)};
    if (const auto port = numberWithin(text.substr(colon + 1), 1, lastPort))
        return DevicePort{std::string(text.substr(0, colon)), port};
    return badInput(i18n("\"%1\" names no port.", printable(text)),
                    i18n("Write it as mlx5_0, or as mlx5_0:2."));
}

} // namespace lt
