#pragma once

#include "probe/basics.h"
#include "probe/management.h"
#include "probe/margin_layouts.h"

namespace lt::probe {

/// The margin takes several queries that firmware must answer, so most samples leave it out.
inline constexpr Milliseconds marginPeriod(500);

/// A sample begins no slow work once it has taken this long.
inline constexpr Milliseconds longSample(900);

/// Reads a port's counters of error correction by LID: from NVIDIA's registers, or else the standard ones.
/// It keeps to the way that it has found, since the two count differently.
class MarginQuery {
public:
    /// Empty where it is too soon, the link is not up, or the port can't be read. On a slow device,
    /// what hasn't begun by `beginBy` is left for a later call.
    Readings read(const Management& management, const Endpoint& port, Clock::time_point beginBy);
    /// As of the last time that the link was up.
    const protocol::MarginAccess& access() const { return m_access; }
    bool findsNoCounters() const { return m_way == Way::None; }

private:
    enum class Way { Untried, Registers, Standard, None };

    /// Nothing for a refusal. No answer at all also spoils this reading.
    std::optional<AttributeBytes> ask(const Management& management, const Get& get);
    void chooseWay(const Management& management);
    void readMode(const Management& management, const LinkRate& rate);
    Readings readRegisters(const Management& management, int lanes);
    Readings readStandard(const Management& management, int lanes);
    protocol::MarginAccess accessAfter(const Readings& readings) const;

    Endpoint m_port; ///< What the rest is about.
    Way m_way = Way::Untried;
    Clock::time_point m_readAt;
    Clock::time_point m_modeAt; ///< When to read the next two again. Each link-up can change them.
    FecMode m_mode;
    std::vector<std::size_t> m_binRanges;
    bool m_spoilt = false;
    protocol::MarginAccess m_access;
};

} // namespace lt::probe
