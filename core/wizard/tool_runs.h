#pragma once

#include "link/part_query.h"
#include "wizard/recorder.h"

namespace lt {

/// The node's tools that are running for a case. Each run goes into the case with its command.
class ToolRuns {
public:
    /// Does nothing while one with the same id is running.
    void start(Rack& rack, ToolRequest request);
    bool running(std::string_view id) const
    {
        return m_scripts.contains(id) || (m_awaitsDetails && id == part_query::toolId);
    }

    /// Records the answer to a run that was started here. False for any other.
    bool finish(Recorder& recorder, const news::ToolRan& ran);
    /// The parts are read by the probe first, and then by the node's tools.
    void readParts(Rack& rack, const CaseRecord& record);
    /// Call with none where the probe's answer won't come.
    void takeDetails(Rack& rack, const CaseRecord& record, const PerEnd<PortDetails>& details);

private:
    std::map<std::string, std::string, std::less<>> m_scripts;
    bool m_awaitsDetails = false;
    PerEnd<PortDetails> m_details;
};

/// What a tool that failed said, short and printable.
std::string complaintOf(const news::ToolRan& ran);

} // namespace lt
