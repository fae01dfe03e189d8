#pragma once

#include "probe/basics.h"
#include "probe/management.h"
#include "probe/margin_query.h"

namespace lt::probe {

/// Finds what a port's cable leads to, by directed route.
class FarEndFinder {
public:
    /// Asks anew on every call; only the name and the LID are remembered, for a second.
    std::optional<Endpoint> find(const Management& management, const Route& across);

    /// How many ports the node last found has.
    int portCount() const { return m_node.portCount; }
    bool knowsXdr() const { return m_knowsXdr; }

private:
    NodeInfo m_node;
    bool m_knowsXdr = false;
    Endpoint m_endpoint;
    Clock::time_point m_refreshAt;
};

/// Reads a port's counters by LID. A LID can pass to another node, so its owner is checked whenever a counter
/// that points to trouble has changed, and else once a second.
class CounterQuery {
public:
    /// Without values where the port can't be read. Now and then they include the margin.
    Readings read(const Management& management, const Endpoint& port, Clock::time_point marginBy);
    Readings readErrors(const Management& management, const Endpoint& port);
    /// Starts on the next read(), where the last one went well.
    void readAhead(const Management& management) const;
    Readings unread() const { return Management::unreadCounters(m_options.value_or(CounterOptions())); }
    const protocol::MarginAccess& margin() const { return m_margin.access(); }

private:
    Endpoint m_port; ///< What the rest is about.
    std::optional<CounterOptions> m_options;
    Readings m_checked; ///< As read before the owner's last check.
    Clock::time_point m_checkAt;
    MarginQuery m_margin;
};

bool anyValue(const Readings& readings);

/// Completes a summary that has its near end, and leaves no totals for an end that can't be read.
/// `route` leads to the near end's node.
void addFarEnd(PortSummary& summary, const Management& management, const Route& route);

/// Names a port's counters as read in one way. By default it is another machine's port: its counters are the
/// same by every path, and go on when the reading node restarts.
std::string originOf(const Endpoint& port, const std::string& way = "datagrams");

} // namespace lt::probe
