#pragma once

#include "monitoring/link_lookup.h"
#include "wizard/drop_counters.h"
#include "wizard/site_watch.h"

namespace lt {

/// Gathers a link's history for one connection: its counters, what its node logged, why it last went
/// down, and what Prometheus recorded.
class HistoryReader {
public:
    bool isDue(const CaseRecord& record, const SiteWatch& site) const;
    /// Call at every tick once the link is described. True when the history is there.
    bool advance(Rack& rack, const LinkDescription& link, const DropCounters& counters, const SiteWatch& site,
                 Instant now);
    /// False for the answer of another tool.
    bool take(const news::ToolRan& ran);
    void take(const PerEnd<PortDetails>& details) { m_details = details; }

    const std::optional<DropHistory>& history() const { return m_history; }
    bool waitsForPrometheus() const { return m_lookup.has_value(); }
    void writeInto(Recorder& recorder) const;

private:
    bool takeMonitored(Instant now);

    ToolRequest m_request;
    std::string m_namesId; ///< Empty where they aren't needed.
    std::optional<std::string> m_names;
    std::optional<monitoring::LinkLookup> m_lookup;
    DropHistory m_accounts; ///< The node's, while Prometheus is asked.
    std::optional<Instant> m_askedAt;
    std::optional<news::ToolRan> m_printed;
    std::optional<PerEnd<PortDetails>> m_details;
    std::optional<DropHistory> m_history;
};

} // namespace lt
