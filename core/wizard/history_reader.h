#pragma once

#include "wizard/drop_counters.h"
#include "wizard/site_watch.h"

namespace lt {

/// Gathers a link's history for one connection: its counters, what its node logged, and why it last went
/// down.
class HistoryReader {
public:
    /// Call at every tick once the link is described. True when the history is there.
    bool advance(Rack& rack, const LinkDescription& link, const DropCounters& counters, const SiteWatch& site,
                 Instant now);
    /// False for the answer of another tool.
    bool take(const news::ToolRan& ran);
    void take(const PerEnd<PortDetails>& details) { m_details = details; }

    const std::optional<DropHistory>& history() const { return m_history; }
    void writeInto(Recorder& recorder) const;

private:
    ToolRequest m_request;
    std::optional<Instant> m_askedAt;
    std::optional<news::ToolRan> m_printed;
    std::optional<PerEnd<PortDetails>> m_details;
    std::optional<DropHistory> m_history;
};

} // namespace lt
