// ethtool's settings, -i, --show-fec, and what -S prints beside plain counters.

#include "formats/rules.h"
#include "formats/values.h"

namespace lt::formats {
namespace {

bool readStatisticsHeading(Cursor& /*in*/, Collector& out)
{
    out.open(Tool::EthtoolStatistics);
    return true;
}

template <Tool tool>
bool readInterfaceHeading(Cursor& in, Collector& out)
{
    out.open(tool).endpoint.device = knownText(in[0]);
    return true;
}

bool readLaneCounter(Cursor& in, Collector& out)
{
    const auto lane = smallNumber(in[0], 15);
    const auto count = wholeNumber(in[1]);
    if (!lane || !count)
        return false;
    out.field(Tool::EthtoolStatistics, in.taken()).margin.laneErrors[*lane] = *count;
    return true;
}

bool readActiveFec(Cursor& in, Collector& out)
{
    out.field(Tool::EthtoolFec, "Active").config.fec = fecFrom(in[0]);
    return true;
}

bool readAllowedFec(Cursor& in, Collector& out)
{
    auto& allowed = out.field(Tool::EthtoolFec, "Configured").fecAllowed;
    for (Cursor next = in; next.take(" %n"); in = next) {
        const std::string mode = next[0] == "Auto" ? "auto" : fecFrom(next[0]);
        if (mode.empty())
            break;
        allowed.push_back(mode);
    }
    return true;
}

bool readFecCounter(Cursor& in, Collector& out)
{
    const auto key = in.taken();
    auto& port = out.field(Tool::EthtoolFec, key);
    const bool corrected = key.starts_with("corrected");
    readCounter(in, out, port,
                !corrected              ? "fec_uncorrectable_blocks"
                : contains(key, "bits") ? counter::correctedBits
                                        : "fec_corrected_blocks");
    while (in.take(" Lane %u: %u"))
        if (const auto lane = smallNumber(in[0], 15); lane && corrected)
            port.margin.laneErrors[*lane] = wholeNumber(in[1]).value_or(0);
    return true;
}

bool readInterfaceSpeed(Cursor& in, Collector& out)
{
    auto& port = out.field(Tool::Ethtool, "Speed");
    if (!port.endpoint.device.starts_with("ib"))
        port.fabric = Fabric::Ethernet;
    setGigabits(port, std::string(in[0]) + "e-3");
    if (in.take(" Lanes: %u"))
        rateOf(port).lanes = lanesFrom(in[0]);
    return true;
}

bool readLinkDetected(Cursor& in, Collector& out)
{
    if (in[0] != "yes" && in[0] != "no")
        return false;
    auto& port = out.field(Tool::Ethtool, "Link detected");
    port.link.state = in[0] == "yes" ? PortState::Active : PortState::Down;
    if (in.take(" (%q)"))
        port.margin.recommendation = knownText(in[0]);
    return true;
}

bool readInterfaceFirmware(Cursor& in, Collector& out)
{
    out.field(Tool::Ethtool, "firmware-version").endpoint.identity.firmware = knownText(in[0]);
    return true;
}

} // namespace

Rules ethtoolRules()
{
    static constexpr Rule rules[] = {
        {"NIC statistics:", readStatisticsHeading},
        {"Standard stats for %n:", readInterfaceHeading<Tool::EthtoolStatistics>},
        {"[%u]: %n: %u", skipKey}, // one queue's count, not the port's
        {"rx_err_lane_%u_phy: %u", readLaneCounter},
        {"FEC parameters for %n:", readInterfaceHeading<Tool::EthtoolFec>},
        {"Configured FEC encodings:", readAllowedFec},
        {"Supported/Configured FEC encodings:", readAllowedFec},
        {"Active FEC encoding: %n", readActiveFec},
        {"Active FEC encodings: %n", readActiveFec},
        {"corrected_blocks:", readFecCounter},
        {"uncorrectable_blocks:", readFecCounter},
        {"corrected_bits:", readFecCounter},
        {"Settings for %n:", readInterfaceHeading<Tool::Ethtool>},
        {"Speed: %uMb/s", readInterfaceSpeed},
        {"Link detected: %n", readLinkDetected},
        {"firmware-version:%n", readInterfaceFirmware},
    };
    return rules;
}

} // namespace lt::formats
