#include "probe/margin_query.h"

#include "probe/admission.h"

namespace lt::probe {

Readings MarginQuery::read(const Management& management, const Endpoint& port, Clock::time_point beginBy)
{
    if (port.guid != m_port.guid || port.port != m_port.port)
        *this = {};
    m_port = port;
    const auto begunAt = Clock::now();
    const Milliseconds checkPeriod = management.datagrams().checkPeriod();
    // Where every sample is late, the margin still gets a turn now and then.
    if (!port.lid || begunAt < m_readAt + (begunAt > beginBy ? checkPeriod / 2 : Milliseconds()))
        return {};
    m_readAt = begunAt + marginPeriod;

    const Route route{.lid = *port.lid};
    const auto info = management.portInfo(route, port.port);
    if (!info || info->state != PortState::Active || !info->rate) {
        m_modeAt = {};
        return {};
    }
    if (info->rate->laneMbps < leastLaneMbpsWithFec) {
        m_access = {};
        return {};
    }

    m_spoilt = false;
    if (m_way == Way::Untried) {
        chooseWay(management);
        if (Clock::now() > beginBy)
            return {};
    }
    if (Clock::now() >= m_modeAt) {
        readMode(management, *info->rate);
        if (Clock::now() > beginBy)
            return {};
    }
    Readings readings;
    if (m_way == Way::Registers && m_mode.code != "off")
        readings = readRegisters(management, info->rate->lanes);
    else if (m_way == Way::Standard && m_mode.code != "off")
        readings = readStandard(management, info->rate->lanes);
    if (!readings.empty()) {
        const auto owner = management.nodeInfo(route);
        m_spoilt = m_spoilt || !owner || owner->guid != port.guid;
    }
    // Slow firmware gets most of the time for the error counters.
    m_readAt = std::max(m_readAt, begunAt + 3 * (Clock::now() - begunAt));
    if (m_spoilt)
        return {};
    m_access = accessAfter(readings);
    return readings;
}

std::optional<AttributeBytes> MarginQuery::ask(const Management& management, const Get& get)
{
    if (m_spoilt)
        return std::nullopt;
    const auto arrival = get.agent == Agent::Subnet ? management.datagrams().askOnce(get)
                                                    : askIfAdmitted(management, get, m_port);
    m_spoilt = arrival.busy || (!arrival.heard && !hasRefused(m_port.guid, get.agent));
    return arrival.bytes;
}

void MarginQuery::chooseWay(const Management& management)
{
    const auto own = management.portInfo({.lid = *m_port.lid}, 0);
    if (!own || !own->knowsFec) {
        m_spoilt = !own;
        m_way = own ? Way::None : Way::Untried;
        return;
    }
    if (ask(management, registerGet(registers::bitErrors, m_port))) {
        m_way = Way::Registers;
        return;
    }
    // Without the promise, a driver may answer with the bytes of other counters.
    const auto options = m_spoilt ? std::nullopt : management.counterOptions(m_port);
    m_spoilt = m_spoilt || (!options && !hasRefused(m_port.guid, Agent::Performance));
    if (!m_spoilt)
        m_way = options && options->fecCounters ? Way::Standard : Way::None;
}

void MarginQuery::readMode(const Management& management, const LinkRate& rate)
{
    if (m_way == Way::Registers) {
        const auto mode = ask(management, registerGet(registers::linkMode, m_port));
        const auto ranges = ask(management, registerGet(registers::binRanges, m_port));
        m_mode = mode ? linkModeIn(*mode) : FecMode{.resends = true};
        m_binRanges = ranges ? binRangesIn(*ranges) : std::vector<std::size_t>();
    } else if (m_way == Way::Standard) {
        const auto mode = ask(management, fecModeGet(m_port));
        m_mode = mode ? fecModeIn(*mode, rate) : FecMode();
    }
    if (!m_spoilt)
        m_modeAt = Clock::now() + 5 * management.datagrams().checkPeriod();
}

Readings MarginQuery::readRegisters(const Management& management, int lanes)
{
    const auto page = [&](RegisterPage wanted) { return ask(management, registerGet(wanted, m_port)); };
    const auto bitErrors = page(registers::bitErrors);
    if (!bitErrors)
        return {};
    Readings readings = bitErrorsIn(*bitErrors, lanes);
    if (const auto bins = m_binRanges.empty() ? std::nullopt : page(registers::histogram))
        readings.merge(histogramIn(*bins, m_binRanges));
    if (const auto resending = page(registers::resending))
        readings.merge(resendingIn(*resending, m_mode));
    m_mode.resends = m_mode.resends || readings.contains(counter::resentCodewords);
    if (const auto blocks = page(registers::fecBlocks))
        readings.merge(fecBlocksIn(*blocks, m_mode));
    return readings;
}

Readings MarginQuery::readStandard(const Management& management, int lanes)
{
    // The attribute has two layouts, and only the mode tells which.
    const auto bytes = m_mode.code.empty() ? std::nullopt : ask(management, fecCountersGet(m_port));
    return bytes ? fecCountersIn(*bytes, m_mode, lanes) : Readings();
}

protocol::MarginAccess MarginQuery::accessAfter(const Readings& readings) const
{
    if (m_mode.code == "off")
        return {.fec = m_mode.code};
    const std::string device = m_port.isSwitch ? "switch" : "adapter";
    const std::string refusal = hasRefused(m_port.guid, Agent::Vendor)
                                    ? " It didn't answer a query for NVIDIA's registers, and isn't asked "
                                      "again. A vendor key (VS_Key) may protect them."
                                    : "";
    const auto corrected = readings.find(counter::correctedBits);
    if (corrected == readings.end())
        return {false, "The " + device + " gives no counters of its error correction." + refusal,
                m_mode.code};
    if (corrected->second.saturated())
        return {false,
                "The " + device +
                    "'s 32-bit counters of error correction are full. Clear them with perfquery -T -R." +
                    refusal,
                m_mode.code};
    if (m_way == Way::Standard)
        return {true,
                "The " + device +
                    " gives corrected symbols by lane in its standard counters, but no FEC histogram." +
                    refusal,
                m_mode.code};
    return {true,
            "The " + device + "'s registers give corrected bits by lane" +
                (m_binRanges.empty() ? "." : ", and the FEC histogram."),
            m_mode.code};
}

} // namespace lt::probe
