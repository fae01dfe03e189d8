// An adapter's vital product data, as lspci -vv and mstvpd print it.

#include "formats/rules.h"
#include "formats/values.h"

namespace lt::formats {
namespace {

/// "3b:00.0 Infiniband controller: Mellanox Technologies MT28908 Family [ConnectX-6]".
bool readPciDevice(Cursor& in, Collector& out)
{
    const auto address = in.takeWord();
    if (address.size() < 7 || address.size() > 13 || address[address.size() - 2] != '.' ||
        address[address.size() - 5] != ':')
        return false;
    const bool adapter = in.take(" Infiniband controller") || in.take(" Ethernet controller") ||
                         in.take(" Network controller") || in.take(" Fabric controller");
    if (!adapter) {
        // Other cards have serial numbers too.
        if (contains(in.line(), " controller") || contains(in.line(), " bridge") || in.sees(" Fibre Channel"))
            out.otherPciDevice = true;
        return false;
    }
    in.take(" [%x]");
    in.take(":");
    out.otherPciDevice = false;
    auto& endpoint = out.openHeading(Tool::Vpd).endpoint;
    endpoint = {.node = out.node(), .device = knownText(address)};
    endpoint.identity.vendor = knownText(in.word());
    return true;
}

template <std::string Identity::*part>
bool readVpdField(Cursor& in, Collector& out)
{
    if (out.otherPciDevice)
        return true;
    auto& identity = out.field(Tool::Vpd, in.taken()).endpoint.identity;
    identity.*part = knownText(in.takeText());
    return true;
}

/// mstvpd's keys are too short to be known alone.
template <std::string Identity::*part>
bool readShortVpdField(Cursor& in, Collector& out)
{
    const bool known = out.current(Tool::Vpd) || out.command().program == "mstvpd" || in.sees("%w EC:");
    return known && readVpdField<part>(in, out);
}

} // namespace

Rules vpdRules()
{
    static constexpr Rule rules[] = {
        {"", readPciDevice},
        {"[PN] Part number:", readVpdField<&Identity::partNumber>},
        {"[EC] Engineering changes:", readVpdField<&Identity::revision>},
        {"[SN] Serial number:", readVpdField<&Identity::serial>},
        {"[%n] Vendor specific:", skipKey},
        {"^PN:", readShortVpdField<&Identity::partNumber>},
        {"^EC:", readShortVpdField<&Identity::revision>},
        {"^SN:", readShortVpdField<&Identity::serial>},
    };
    return rules;
}

} // namespace lt::formats
