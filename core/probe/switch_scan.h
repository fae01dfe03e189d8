#pragma once

#include "probe/basics.h"
#include "probe/management.h"

namespace lt::probe {

/// One pass over a switch's ports, in pieces that fit between two samples.
class SwitchScan {
public:
    /// Neighbours are named only on a directed route. What can't be read is taken from `previous`.
    SwitchScan(Route route, int portCount, std::vector<SwitchPort> previous);

    /// True once every port has been seen.
    bool advance(const Management& management);
    const std::vector<SwitchPort>& ports() const { return m_ports; }

private:
    std::optional<SwitchPort> read(const Management& management, int number) const;

    Route m_route;
    std::vector<SwitchPort> m_ports;
    std::size_t m_next = 0;
    std::optional<PortInfo> m_ownPort; ///< Port 0, which tells what the switch can do.
};

} // namespace lt::probe
