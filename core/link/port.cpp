#include "link/port.h"

#include "base/i18n.h"

#include <cstdint>

namespace lt {
namespace {

std::string_view infiniBandGeneration(int laneMbps)
{
    constexpr auto generations = std::to_array<std::pair<int, std::string_view>>({{2'500, "SDR"},
                                                                                  {5'000, "DDR"},
                                                                                  {10'000, "QDR"},
                                                                                  {14'000, "FDR"},
                                                                                  {25'000, "EDR"},
                                                                                  {50'000, "HDR"},
                                                                                  {100'000, "NDR"},
                                                                                  {200'000, "XDR"}});
    for (const auto& [speed, name] : generations)
        if (speed == laneMbps)
            return name;
    return {};
}

} // namespace

std::string_view fabricText(Fabric fabric)
{
    return names("InfiniBand", "Ethernet", "Omni-Path", "Myrinet").at(static_cast<std::size_t>(fabric));
}

std::string rateText(const LinkRate& rate, Fabric fabric)
{
    const auto tenths = std::int64_t{rate.lanes} * rate.laneMbps / 100;
    const std::string gigabits = tenths % 10 == 0
                                     ? std::to_string(tenths / 10)
                                     : i18nc("a decimal fraction", "%1.%2", tenths / 10, tenths % 10);
    if (fabric != Fabric::InfiniBand)
        return i18n("%1 Gb/s", gigabits);
    const auto generation = infiniBandGeneration(rate.laneMbps);
    if (generation.empty())
        return i18n("%1 Gb/s (%2x)", gigabits, rate.lanes);
    // TRANSLATORS: as in "200 Gb/s (4x HDR)".
    return i18n("%1 Gb/s (%2x %3)", gigabits, rate.lanes, generation);
}

bool Endpoint::samePortAs(const Endpoint& other) const
{
    if (guid.empty() || other.guid.empty())
        return port == other.port && node == other.node && device == other.device;
    return port == other.port && guid == other.guid;
}

std::string endpointText(const Endpoint& endpoint)
{
    const std::string device = endpoint.device.empty() || endpoint.isSwitch ? "" : " " + endpoint.device;
    // TRANSLATORS: as in "leaf1 port 2".
    return i18n("%1 port %2", endpoint.node + device,
                endpoint.label.empty() ? std::to_string(endpoint.port) : endpoint.label);
}

} // namespace lt
