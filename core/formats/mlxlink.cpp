// mlxlink and mstlink. Their JSON has the same keys, and comes here as lines too.

#include "base/i18n.h"
#include "base/text.h"
#include "formats/rules.h"
#include "formats/values.h"

#include <algorithm>

namespace lt::formats {
namespace {

PortReport& mlxField(const Cursor& in, Collector& out)
{
    return out.field(Tool::Mlxlink, in.taken());
}

/// Other tools have such keys too, but none sets the colon off from them.
bool isMlxKey(const Cursor& in, Collector& out)
{
    return out.current(Tool::Mlxlink) || (contains(in.taken(), " :") && !out.heading(Tool::Ibstat));
}

bool readMlxSection(Cursor& in, Collector& out)
{
    const auto title = in.taken();
    if (!in.sees(" :") && !in.sees(" --") && !in.line().empty())
        return false;
    out.field(Tool::Mlxlink, title);
    out.section = title;
    return true;
}

/// Starts a JSON document, whose sections come in any order.
bool readMlxResult(Cursor& /*in*/, Collector& out)
{
    if (out.current(Tool::Mlxlink))
        out.close();
    return true;
}

bool readMlxFailure(Cursor& in, Collector& out)
{
    if (!in.line().starts_with("success"))
        out.warn(i18n("A tool reported: %1", in.line()));
    return true;
}

bool readMlxState(Cursor& in, Collector& out)
{
    const auto state = portStateFrom(in.word());
    if (!state || !isMlxKey(in, out))
        return false;
    auto& port = mlxField(in, out);
    port.link.state = *state;
    const auto word = lowerCase(in.takeText());
    // This is the state of the PHY. Short of Active, the link isn't up, whatever "Physical state" says.
    if (*state != PortState::Active)
        port.physicalState = word.starts_with("disable") || word.starts_with("close") ? "disabled" : word;
    return true;
}

bool readMlxPhysicalState(Cursor& in, Collector& out)
{
    if (!isMlxKey(in, out))
        return false;
    auto& port = mlxField(in, out);
    // Ethernet shows its negotiation's state here, the same on a link that is up and one that is down.
    if (const auto word = in.takeText(); word.starts_with("ETH_"))
        port.fabric = Fabric::Ethernet;
    else if (port.physicalState.empty())
        port.physicalState = physicalStateFrom(word);
    return true;
}

bool readMlxSpeed(Cursor& in, Collector& out)
{
    if (!isMlxKey(in, out))
        return false;
    const auto key = in.taken();
    if (in.take("IB-%n")) {
        auto& port = out.field(Tool::Mlxlink, key);
        port.fabric = Fabric::InfiniBand;
        rateOf(port).laneMbps = laneSpeedFrom(in[0]);
    } else if (in.take("%fG") || in.take("%fGbE")) {
        auto& port = out.field(Tool::Mlxlink, key);
        port.fabric = Fabric::Ethernet;
        setGigabits(port, in[0]);
    } else {
        return in.take("N/A");
    }
    return true;
}

bool readMlxWidth(Cursor& in, Collector& out)
{
    if (!isMlxKey(in, out))
        return false;
    rateOf(mlxField(in, out)).lanes = lanesFrom(in[0]);
    return true;
}

bool readMlxFec(Cursor& in, Collector& out)
{
    if (!isMlxKey(in, out))
        return false;
    auto& port = mlxField(in, out);
    port.config.fec = fecFrom(in.takeText());
    return true;
}

bool readMlxOpcode(Cursor& in, Collector& out)
{
    mlxField(in, out).margin.opcode = smallNumber(in[0], 65535);
    return true;
}

bool readMlxRecommendation(Cursor& in, Collector& out)
{
    if (!out.current(Tool::Mlxlink) && !contains(in.taken(), " :"))
        return false;
    auto& port = mlxField(in, out);
    port.margin.recommendation = knownText(in.takeText());
    return true;
}

template <std::string Identity::*part>
bool readMlxModuleIdentity(Cursor& in, Collector& out)
{
    if (!in.taken().starts_with("Vendor") && !out.current(Tool::Mlxlink))
        return false;
    auto& port = mlxField(in, out);
    port.module.identity.*part = knownText(in.takeText());
    return true;
}

template <std::string Identity::*part>
bool readMlxDeviceIdentity(Cursor& in, Collector& out)
{
    auto* port = out.current(Tool::Mlxlink);
    if (!port || (out.section != "Device Info" && out.section != "Tool Information"))
        return false;
    port->endpoint.identity.*part = knownText(in.takeText());
    return true;
}

bool readMlxIdentifier(Cursor& in, Collector& out)
{
    if (!out.current(Tool::Mlxlink) || in.word().starts_with("0x"))
        return false;
    auto& port = mlxField(in, out);
    port.module.form = knownText(in.takeWord());
    return true;
}

bool readMlxCableType(Cursor& in, Collector& out)
{
    if (!isMlxKey(in, out))
        return false;
    auto& module = mlxField(in, out).module;
    const auto type = lowerCase(in.takeText());
    // "Active cable (active copper / optics)" may be either.
    if (type.starts_with("passive") || type.starts_with("twisted") || type.starts_with("optical")) {
        module.separable = type.starts_with("optical");
        module.copper = !*module.separable;
    } else if (type.starts_with("active")) {
        module.separable = false;
    }
    return true;
}

bool readMlxTechnology(Cursor& in, Collector& out)
{
    auto& module = mlxField(in, out).module;
    if (in.sees("Copper"))
        module.copper = true;
    return true;
}

/// "a,b,c", with nothing for an item that is no number.
std::vector<std::string_view> takeLaneList(Cursor& in)
{
    constexpr std::size_t mostLanes = 16;
    std::vector<std::string_view> items;
    while (items.size() < mostLanes && (in.take(" %f") || in.take(" N/A") || in.take(" -inf"))) {
        items.push_back(in.taken().substr(in.taken().find_first_not_of(" \n")));
        if (!in.take(" ,"))
            break;
    }
    return items;
}

template <Gauge Module::*which>
bool readMlxGauge(Cursor& in, Collector& out)
{
    auto& gauge = mlxField(in, out).module.*which;
    const double most = which == &Module::celsius ? 128 : 8.16;
    for (const auto item : takeLaneList(in)) {
        const auto value = item == "-inf" ? darkDbm : decimalNumber(item);
        gauge.lanes.push_back(value >= darkDbm && value < most ? value : std::nullopt);
    }
    if (in.take(" [%f..%f]")) {
        gauge.low = decimalNumber(in[0]);
        gauge.high = decimalNumber(in[1]);
    }
    return true;
}

/// "Tx Fault [per lane] : 0,0,1,0", or "Module FW Fault : 1".
bool readMlxFlags(Cursor& in, Collector& out)
{
    const auto key = in.taken();
    const auto name = knownText(key.substr(0, key.find_first_of("[:")));
    auto& alarms = mlxField(in, out).module.alarms;
    int lane = 0;
    for (const auto item : takeLaneList(in)) {
        ++lane;
        if (item == "1" && contains(key, "["))
            alarms[name].insert(lane);
        else if (item == "1")
            alarms.try_emplace(name);
    }
    return true;
}

bool readMlxLaneErrors(Cursor& in, Collector& out)
{
    auto& signal = mlxField(in, out).margin;
    int lane = 0;
    for (const auto item : takeLaneList(in)) {
        if (const auto count = wholeNumber(item))
            signal.laneErrors[lane] = *count;
        ++lane;
    }
    return true;
}

template <std::optional<double> Margin::*which>
bool readMlxFigure(Cursor& in, Collector& out)
{
    auto& figure = mlxField(in, out).margin.*which;
    if (!in.take("%f"))
        return true;
    figure = decimalNumber(in[0]);
    // 15E-255 stands for no errors. A rate without its exponent was cut off.
    if (figure < 0.0 || (which != &Margin::minutesSinceClear && figure >= 1.0)) {
        figure.reset();
        out.warn(i18n("mlxlink's figure \"%1\" makes no sense, so it is unknown.", in[0]));
    } else if (figure && figure < 1e-100) {
        figure = 0;
    }
    return true;
}

bool readMlxCounter(Cursor& in, Collector& out)
{
    const auto key = in.taken();
    if (key.starts_with("Symbol") && !isMlxKey(in, out))
        return false;
    const auto name = key.starts_with("Symbol")      ? "symbol_error"
                      : key.starts_with("Effective") ? "rx_uncorrected_errors"
                      : key.starts_with("Link Down") ? "link_downed"
                                                     : "link_error_recovery";
    auto& port = mlxField(in, out);
    if (!in.take("N/A"))
        readCounter(in, out, port, name);
    return true;
}

/// "Bin 2 : [2] 7970" or "Bin 2 : [2:3] 7970".
bool readMlxBin(Cursor& in, Collector& out)
{
    const auto key = in.taken();
    const bool range = in.take("[%u:%u]");
    if (!range && !in.take("[%u]"))
        return false;
    const auto from = smallNumber(in[0], 31);
    const auto to = smallNumber(in[range ? 1 : 0], 31);
    in.take(" ,");
    const auto count = in.take(" %u") ? wholeNumber(in[0]) : std::nullopt;
    if (!from || !to || !count)
        return false;
    auto& bins = out.field(Tool::Mlxlink, key).margin.histogram;
    // JSON sorts "Bin 10" before "Bin 2".
    if (bins.size() < 32)
        bins.insert(std::ranges::find_if(bins, [&](const FecBin& bin) { return bin.from > *from; }),
                    {*from, *to, *count});
    return true;
}

} // namespace

Rules mlxlinkRules()
{
    static constexpr Rule rules[] = {
        {"result: output:", readMlxResult},
        {"code: 1 message:", readMlxFailure},
        {"Operational Info", readMlxSection},
        {"Supported Info", readMlxSection},
        {"Troubleshooting Info", readMlxSection},
        {"Tool Information", readMlxSection},
        {"Module Info", readMlxSection},
        {"Device Info", readMlxSection},
        {"Physical Counters and BER Info", readMlxSection},
        {"Histogram of FEC Errors", readMlxSection},
        {"^State:", readMlxState},
        {"Physical state:", readMlxPhysicalState},
        {"^Speed:", readMlxSpeed},
        {"^Width:%ux", readMlxWidth},
        {"^FEC:", readMlxFec},
        {"Status Opcode:%u", readMlxOpcode},
        {"Recommendation:", readMlxRecommendation},
        {"Identifier:", readMlxIdentifier},
        {"Cable Type:", readMlxCableType},
        {"Cable Technology:", readMlxTechnology},
        {"Vendor Name:", readMlxModuleIdentity<&Identity::vendor>},
        {"Vendor Part Number:", readMlxModuleIdentity<&Identity::partNumber>},
        {"Vendor Serial Number:", readMlxModuleIdentity<&Identity::serial>},
        {"^Rev:", readMlxModuleIdentity<&Identity::revision>},
        {"^Part Number:", readMlxDeviceIdentity<&Identity::partNumber>},
        {"Serial Number:", readMlxDeviceIdentity<&Identity::serial>},
        {"^Revision:", readMlxDeviceIdentity<&Identity::revision>},
        {"Firmware Version:", readMlxDeviceIdentity<&Identity::firmware>},
        {"FW Version:", readMlxDeviceIdentity<&Identity::firmware>},
        {"^FW Version:", readMlxModuleIdentity<&Identity::firmware>},
        {"Temperature [C]:", readMlxGauge<&Module::celsius>},
        {"Rx Power Current [dBm]:", readMlxGauge<&Module::receivedDbm>},
        {"Tx Power Current [dBm]:", readMlxGauge<&Module::sentDbm>},
        {"Module FW Fault:", readMlxFlags},
        {"DataPath FW Fault:", readMlxFlags},
        {"Tx Fault [per lane]:", readMlxFlags},
        {"Tx LOS [per lane]:", readMlxFlags},
        {"Rx LOS [per lane]:", readMlxFlags},
        {"Tx CDR LOL [per lane]:", readMlxFlags},
        {"Rx CDR LOL [per lane]:", readMlxFlags},
        {"Tx Adaptive EQ Fault [per lane]:", readMlxFlags},
        {"Time Since Last Clear [Min]:", readMlxFigure<&Margin::minutesSinceClear>},
        {"Symbol BER:", readMlxFigure<&Margin::symbolBer>},
        {"Effective Physical BER:", readMlxFigure<&Margin::effectiveBer>},
        {"Raw Physical BER:", readMlxFigure<&Margin::rawBer>},
        {"Raw Physical Errors Per Lane:", readMlxLaneErrors},
        {"Symbol Errors:", readMlxCounter},
        {"Effective Physical Errors:", readMlxCounter},
        {"Link Down Counter:", readMlxCounter},
        {"Link Error Recovery Counter:", readMlxCounter},
        {"Bin %u:", readMlxBin},
        {"Loopback Mode:", skipKey},
        {"Group Opcode:", skipKey},
        {"OUI:", skipKey},
        {"Wavelength [nm]:", skipKey},
        {"Part Name:", skipKey},
        {"Digital Diagnostic Monitoring:", skipKey},
    };
    return rules;
}

} // namespace lt::formats
