#include "probe/inspection.h"

#include "base/text.h"
#include "probe/admission.h"
#include "probe/margin_layouts.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace lt::probe {
namespace {

/// Offsets in a page of PDDR count from behind the register's header.
constexpr std::size_t pageStart = 8;
constexpr std::size_t mostModuleLanes = 8;

std::string paddedTextAt(const AttributeBytes& bytes, std::size_t offset, std::size_t size)
{
    const auto* text = reinterpret_cast<const char*>(&bytes[offset]);
    return std::string(trimmed({text, ::strnlen(text, size)}));
}

int signedInPage(const AttributeBytes& bytes, std::size_t offset)
{
    return static_cast<std::int16_t>(bigEndianAt(bytes, pageStart + offset, 2));
}

struct LightLayout {
    std::size_t lanes;
    std::size_t highThenLow;
};
constexpr LightLayout receivedLight{0x50, 0x88};
constexpr LightLayout sentLight{0x60, 0x8C};

/// Old firmware gives whole dBm although asked for microwatts, and no module comes near 40 dBm.
bool givesMicrowatts(const AttributeBytes& bytes)
{
    int most = 0;
    for (const LightLayout& layout : {receivedLight, sentLight}) {
        most = std::max(most, signedInPage(bytes, layout.highThenLow));
        for (std::size_t lane = 0; lane < mostModuleLanes; ++lane)
            most = std::max(most, signedInPage(bytes, layout.lanes + 2 * lane));
    }
    return most > 40;
}

LightLevels lightIn(const AttributeBytes& bytes, const LightLayout& layout,
                    const std::vector<std::size_t>& lanes)
{
    constexpr double darkMicrowatts = 0.1;
    const bool microwatts = givesMicrowatts(bytes);
    const auto dbmAt = [&](std::size_t offset) {
        const double value = signedInPage(bytes, offset);
        return microwatts ? std::round(1000 * std::log10(std::max(value, darkMicrowatts) / 1000)) / 100
                          : value;
    };
    const bool hasLimits =
        signedInPage(bytes, layout.highThenLow) != signedInPage(bytes, layout.highThenLow + 2);
    const auto isZero = [&](std::size_t lane) { return signedInPage(bytes, layout.lanes + 2 * lane) == 0; };
    // A module without this sensor has zeros everywhere.
    if (lanes.empty() || (!hasLimits && std::ranges::all_of(lanes, isZero)))
        return {};
    LightLevels light;
    for (const std::size_t lane : lanes)
        light.lanesDbm.push_back(dbmAt(layout.lanes + 2 * lane));
    if (hasLimits) {
        light.highDbm = dbmAt(layout.highThenLow);
        light.lowDbm = dbmAt(layout.highThenLow + 2);
    }
    return light;
}

std::optional<LinkDownReason> lastDownIn(const AttributeBytes& bytes)
{
    const auto firstOfTwo = [](int code) {
        return code == 1 || code == 2 ? std::optional(code == 1) : std::nullopt;
    };
    const LinkDownReason reason{bytes[pageStart + 7], bytes[pageStart + 0xB],
                                firstOfTwo(bytes[pageStart + 3] >> 4),
                                firstOfTwo(bytes[pageStart + 3] & 0xF)};
    return reason == LinkDownReason() ? std::nullopt : std::optional(reason);
}

class PortInspector {
public:
    PortInspector(const Management& management, const Endpoint& port) : m_management(management), m_port(port)
    {
    }

    PortDetails details() const
    {
        PortDetails details;
        if (const auto module = ask(registerGet(registers::module, m_port)).bytes)
            addModule(details, *module);
        if (const auto lastDown = ask(registerGet(registers::lastDown, m_port)).bytes)
            details.lastDown = lastDownIn(*lastDown);
        if (const auto chassis = m_port.isSwitch ? askByChipPort(registers::chassis, 0).bytes : std::nullopt)
            details.chassis = {.partNumber = paddedTextAt(*chassis, 0x20, 20),
                               .serial = paddedTextAt(*chassis, 0, 24),
                               .revision = paddedTextAt(*chassis, 0x38, 4)};
        return details;
    }

private:
    Arrival ask(const Get& get) const { return askIfAdmitted(m_management, get, m_port); }

    Arrival askByChipPort(RegisterPage page, int chipPort) const
    {
        return ask({Agent::Vendor, accessRegister, {.lid = *m_port.lid}, chipPort, page});
    }

    void addModule(PortDetails& details, const AttributeBytes& bytes) const
    {
        enum { ActiveCable = 1, OpticalModule = 2, Copper = 3, Unplugged = 4 };
        const int type = bytes[pageStart + 4] >> 4;
        if (type == Unplugged)
            return;
        details.module = {paddedTextAt(bytes, pageStart + 0x14, 16),
                          paddedTextAt(bytes, pageStart + 0x24, 16),
                          paddedTextAt(bytes, pageStart + 0x3C, 16)};
        // An active cable may be of copper or of fibre.
        if (type == OpticalModule || type == Copper)
            details.copper = type == Copper;
        if (type >= ActiveCable && type <= Copper)
            details.separable = type == OpticalModule;
        if (type == Copper)
            return;
        if (const int temperature = signedInPage(bytes, 0x4C); temperature != 0)
            details.celsius = temperature / 256.0;
        const auto lanes = moduleLanes();
        details.received = lightIn(bytes, receivedLight, lanes);
        details.sent = lightIn(bytes, sentLight, lanes);
    }

    /// A split or twin-port module also serves other links.
    std::vector<std::size_t> moduleLanes() const
    {
        const auto port = m_port.isSwitch ? chipPort() : 1;
        const auto map = port ? askByChipPort(registers::moduleLanes, *port).bytes : std::nullopt;
        std::vector<std::size_t> lanes(map ? std::min<std::size_t>((*map)[3], mostModuleLanes) : 0);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane)
            lanes[lane] = (*map)[5 + 4 * lane] % mostModuleLanes;
        return lanes;
    }

    /// A switch's chip numbers its ports in its own order, and tells it only one way round.
    std::optional<int> chipPort() const
    {
        const auto deadline = Clock::now() + Seconds(3);
        for (int candidate = 1; candidate <= 255 && Clock::now() < deadline; ++candidate) {
            const auto answer = askByChipPort(registers::portNumber, candidate);
            if (!answer.heard)
                break;
            if (answer.bytes && static_cast<int>(bigEndianAt(*answer.bytes, 2, 2) & 0x3FF) == m_port.port)
                return candidate;
        }
        return std::nullopt;
    }

    const Management& m_management;
    const Endpoint& m_port;
};

} // namespace

PortDetails inspectPort(const Management& management, const Endpoint& port)
{
    const auto own = port.lid ? management.portInfo({.lid = *port.lid}, 0) : std::nullopt;
    if (!own || !own->knowsFec)
        return {};
    const PortDetails details = PortInspector(management, port).details();
    const auto owner = management.nodeInfo({.lid = *port.lid});
    return owner && owner->guid == port.guid ? details : PortDetails();
}

} // namespace lt::probe
