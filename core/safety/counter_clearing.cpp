#include "safety/counter_clearing.h"

#include "ssh/quote.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt {

std::optional<std::string> clearingCommand(const CaseRecord& record, End end, std::string_view counterName)
{
    // In the order of their bits in the CounterSelect field of PortCounters.
    constexpr auto selectable =
        names("symbol_error", "link_error_recovery", "link_downed", "port_rcv_errors",
              "port_rcv_remote_physical_errors", "port_rcv_switch_relay_errors", "port_xmit_discards",
              "port_xmit_constraint_errors", "port_rcv_constraint_errors", "local_link_integrity_errors",
              "excessive_buffer_overrun_errors");
    const auto bit = std::find(selectable.begin(), selectable.end(), counterName) - selectable.begin();
    const Endpoint& nearEnd = record.current->nearEnd;
    const auto port = end == End::Near ? nearEnd : record.link().farEnd;
    if (record.current->fabric != Fabric::InfiniBand || bit == std::ssize(selectable) || !port || !port->lid)
        return std::nullopt;
    const std::string from =
        nearEnd.isSwitch ? "" : fmt::format(" -C {} -P {}", ssh::shellWord(nearEnd.device), nearEnd.port);
    // The case doesn't know which local port leads to a switch, and on another subnet its LID is another's.
    return fmt::format("perfquery{} -r {} {} {:#x}", from,
                       nearEnd.isSwitch ? "-G " + ssh::shellWord(port->guid) : std::to_string(*port->lid),
                       port->port, 1U << bit);
}

} // namespace lt
