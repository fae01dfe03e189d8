// ethtool -m, for SFP, QSFP and CMIS modules.

#include "formats/rules.h"
#include "formats/values.h"

#include <cmath>

namespace lt::formats {
namespace {

Module& moduleField(const Cursor& in, Collector& out)
{
    return out.field(Tool::EthtoolModule, in.taken()).module;
}

bool readModuleIdentifier(Cursor& in, Collector& out)
{
    auto& module = moduleField(in, out);
    module.unreadable = in[0] == "ff" || in[0] == "00";
    if (in.take(" (%q)"))
        module.form = knownText(in[0].substr(0, in[0].find_first_of(" \n")));
    return true;
}

template <std::string Identity::*part>
bool readModuleIdentity(Cursor& in, Collector& out)
{
    auto& module = moduleField(in, out);
    module.identity.*part = knownText(in.takeText());
    return true;
}

/// The connector, the transmitter's technology and the list of types each tell copper from optics.
bool readModuleKind(Cursor& in, Collector& out)
{
    const bool connector = in.taken().starts_with("Connector");
    auto& module = moduleField(in, out);
    const auto kind = in[1];
    if (kind.starts_with("Copper"))
        module.copper = true;
    else if (contains(kind, "nm"))
        module.copper = module.copper.value_or(false);
    if (connector &&
        (kind.starts_with("MPO") || kind == "LC" || kind == "SC" || contains(kind, "optical connector")))
        module.separable = true;
    else if (connector && (contains(kind, "pigtail") || kind.starts_with("No separable")))
        module.separable = false;
    return true;
}

/// From "0.7762 mW / -1.10 dBm". All ones is what an unreadable sensor gives.
std::optional<double> takePower(Cursor& in)
{
    if (!in.take(" %f mW"))
        return std::nullopt;
    const auto milliwatts = decimalNumber(in[0]);
    if (!milliwatts || *milliwatts < 0 || *milliwatts >= 6.5535)
        return std::nullopt;
    if (in.take(" / %f dBm"))
        return std::max(decimalNumber(in[0]).value_or(darkDbm), darkDbm);
    return std::max(std::round(1000 * std::log10(*milliwatts)) / 100, darkDbm);
}

template <Gauge Module::*which>
bool readModulePower(Cursor& in, Collector& out)
{
    const auto channel = in[0].empty() ? 1 : smallNumber(in[0], 32).value_or(0);
    if (channel == 0)
        return false;
    auto& lanes = (moduleField(in, out).*which).lanes;
    lanes.resize(std::max<std::size_t>(lanes.size(), channel));
    lanes[channel - 1] = takePower(in);
    return true;
}

template <Gauge Module::*which>
bool readModuleLimit(Cursor& in, Collector& out)
{
    if (in[0] != "low" && in[0] != "high")
        return false;
    auto& gauge = moduleField(in, out).*which;
    auto& limit = in[0] == "low" ? gauge.low : gauge.high;
    if (which != &Module::celsius)
        limit = takePower(in);
    else if (in.take(" %f degrees"))
        limit = decimalNumber(in[0]);
    return true;
}

bool readModuleTemperature(Cursor& in, Collector& out)
{
    moduleField(in, out).celsius.lanes = {decimalNumber(in[0])};
    return true;
}

/// Lane 0 is the whole module.
void raiseAlarm(Collector& out, std::string_view name, int lane)
{
    auto* port = out.current(Tool::EthtoolModule);
    auto& alarms = (port ? *port : out.open(Tool::EthtoolModule)).module.alarms;
    if (alarms.size() >= 64)
        return;
    auto& lanes = alarms[knownText(name)];
    if (lane > 0)
        lanes.insert(lane);
}

/// "Laser rx power low alarm (Chan 2) : On".
bool readModuleAlarm(Cursor& in, Collector& out)
{
    const auto name = in.taken();
    const int lane = in.take(" (%n %u)") ? smallNumber(in[1], 32).value_or(0) : 0;
    if (!in.take(": On"))
        return false;
    raiseAlarm(out, name, lane);
    return true;
}

/// "Tx fault : [ No, No, Yes, No ]".
bool readModuleFlags(Cursor& in, Collector& out)
{
    const auto name = in.taken();
    if (!in.take(":["))
        return false;
    for (int lane = 1; lane <= 32 && (in.take(" Yes") || in.take(" No")); ++lane) {
        if (in.taken().ends_with("Yes"))
            raiseAlarm(out, name, lane);
        in.take(" ,");
    }
    return true;
}

} // namespace

Rules ethtoolModuleRules()
{
    static constexpr Rule rules[] = {
        {"Identifier: 0x%x", readModuleIdentifier},
        {"Connector: %x (%q)", readModuleKind},
        {"Transmitter technology: %x (%q)", readModuleKind},
        {"Vendor name:", readModuleIdentity<&Identity::vendor>},
        {"Vendor PN:", readModuleIdentity<&Identity::partNumber>},
        {"Vendor SN:", readModuleIdentity<&Identity::serial>},
        {"Vendor rev:", readModuleIdentity<&Identity::revision>},
        {"Active firmware version:", readModuleIdentity<&Identity::firmware>},
        {"Module temperature: %f degrees", readModuleTemperature},
        {"Receiver signal average optical power:", readModulePower<&Module::receivedDbm>},
        {"Receiver signal OMA:", readModulePower<&Module::receivedDbm>},
        {"Rcvr signal avg optical power (Channel %u):", readModulePower<&Module::receivedDbm>},
        {"Rcvr signal OMA (Channel %u):", readModulePower<&Module::receivedDbm>},
        {"Receiver signal OMA (Channel %u):", readModulePower<&Module::receivedDbm>},
        {"Laser output power:", readModulePower<&Module::sentDbm>},
        {"Transmit avg optical power (Channel %u):", readModulePower<&Module::sentDbm>},
        {"Laser rx power %n alarm threshold:", readModuleLimit<&Module::receivedDbm>},
        {"Laser output power %n alarm threshold:", readModuleLimit<&Module::sentDbm>},
        {"Module temperature %n alarm threshold:", readModuleLimit<&Module::celsius>},
        {"Laser %n %n %n alarm", readModuleAlarm},
        {"Module %n %n alarm", readModuleAlarm},
        {"Rx loss of %n", readModuleFlags},
        {"Tx loss of %n", readModuleFlags},
        {"Tx fault", readModuleFlags},
        {"Tx adaptive eq fault", readModuleFlags},
        {"Vendor OUI:", skipKey},
        {"Option values:", skipKey},
        {"Date code:", skipKey},
    };
    return rules;
}

} // namespace lt::formats
