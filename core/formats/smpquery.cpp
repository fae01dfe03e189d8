// smpquery's nodeinfo, nodedesc and portinfo, the last also as ibportstate prints it.

#include "formats/rules.h"
#include "formats/values.h"

#include <algorithm>

namespace lt::formats {
namespace {

bool readSmpHeading(Cursor& in, Collector& out)
{
    const bool nodeInfo = contains(in.taken(), "Node");
    auto& endpoint = out.open(Tool::Smpquery).endpoint;
    out.section = nodeInfo ? "node" : "port";
    if (in.take(" Lid %u"))
        endpoint.lid = unicastLid(in[0]);
    else
        in.take(" DR path slid %u; dlid %u; %w");
    if (in.take(" port %u"))
        endpoint.port = portNumber(in[0]);
    return true;
}

PortReport& smpField(const Cursor& in, Collector& out)
{
    return out.field(Tool::Smpquery, in.taken());
}

/// The highest of "1X or 4X", or of "2.5 Gbps or 5.0 Gbps".
int highestOf(Cursor& in)
{
    int highest = 0;
    do {
        if (in.take("%uX"))
            highest = std::max(highest, lanesFrom(in[0]));
        else if (in.take("%f Gbps"))
            highest = std::max(highest, laneSpeedFrom(in[0]));
        else
            break;
    } while (in.take(" or "));
    return highest;
}

bool readSmpRate(Cursor& in, Collector& out)
{
    const auto key = in.taken();
    const int highest = highestOf(in);
    if (highest == 0)
        return false;
    auto& port = out.field(Tool::Smpquery, key);
    auto& kept = contains(key, "Active") ? port.link.rate : port.enabledRate;
    auto& rate = kept ? *kept : kept.emplace();
    // An extended speed, where there is one, is the higher and the true one.
    int& part = contains(key, "Width") ? rate.lanes : rate.laneMbps;
    part = std::max(part, highest);
    return true;
}

/// For keys too common to be smpquery's anywhere else.
bool readWithinSmp(Cursor& in, Collector& out)
{
    if (!out.current(Tool::Smpquery) && !contains(in.taken(), ".."))
        return false;
    const auto key = in.taken();
    auto& port = smpField(in, out);
    if (key.starts_with("NodeType"))
        port.endpoint.isSwitch = in[0] == "Switch";
    else if (key.starts_with("Guid"))
        port.endpoint.guid = guidFrom(in[0]);
    else if (key.starts_with("PortGuid"))
        port.portGuid = guidFrom(in[0]);
    else if (key.starts_with("LinkState"))
        port.link.state = portStateFrom(in[0]).value_or(PortState::Unknown);
    else if (key.starts_with("PhysLinkState"))
        port.physicalState = physicalStateFrom(in[0]);
    else if (key.starts_with("NeighborMTU"))
        port.config.mtu = smallNumber(in[0], 65536);
    else if (const auto lid = unicastLid(in[0]))
        port.endpoint.lid = lid;
    return true;
}

/// The port by which the query came in. In portinfo, that isn't the port asked about.
bool readSmpLocalPort(Cursor& in, Collector& out)
{
    if (out.section != "port" && contains(in.taken(), ".."))
        smpField(in, out).endpoint.port = portNumber(in[0]);
    return true;
}

bool readSmpDescription(Cursor& in, Collector& out)
{
    auto& port = smpField(in, out);
    // A name may hold colons, so only in flattened text does it end before the line does.
    auto name = in.line();
    if (contains(name, ":.."))
        name = contains(name, " # ") ? name.substr(0, name.find(" # ")) : in.word();
    port.endpoint.node = knownText(name);
    in.moveTo(in.position() + name.size());
    return true;
}

} // namespace

Rules smpqueryRules()
{
    static constexpr Rule rules[] = {
        {"# Node info:", readSmpHeading},
        {"# Port info:", readSmpHeading},
        {"Node Description:", readSmpDescription},
        {"NodeType:%n", readWithinSmp},
        {"Guid:%x", readWithinSmp},
        {"PortGuid:%x", readWithinSmp},
        {"LocalPort:%u", readSmpLocalPort},
        {"Lid:%u", readWithinSmp},
        {"LinkState:%n", readWithinSmp},
        {"PhysLinkState:%n", readWithinSmp},
        {"NeighborMTU:%u", readWithinSmp},
        {"LinkWidthActive:", readSmpRate},
        {"LinkWidthEnabled:", readSmpRate},
        {"LinkSpeedActive:", readSmpRate},
        {"LinkSpeedEnabled:", readSmpRate},
        {"LinkSpeedExtActive:", readSmpRate},
        {"LinkSpeedExtEnabled:", readSmpRate},
        {"LinkSpeedExtActive2:", readSmpRate},
        {"LinkSpeedExtEnabled2:", readSmpRate},
    };
    return rules;
}

} // namespace lt::formats
