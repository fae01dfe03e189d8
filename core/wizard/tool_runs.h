#pragma once

#include "wizard/recorder.h"

namespace lt {

/// The node's tools that are running for a case. Each run goes into the case with its command.
class ToolRuns {
public:
    /// Does nothing while one with the same id is running.
    void start(Rack& rack, ToolRequest request);
    bool running(std::string_view id) const { return m_scripts.contains(id); }

    /// Records the answer to a run that was started here. False for any other.
    bool finish(Recorder& recorder, const news::ToolRan& ran);
    /// The parts are read by the node's tools and by the probe, and recorded once both have answered.
    void takeDetails(Recorder& recorder, const PerEnd<PortDetails>& details);

private:
    std::map<std::string, std::string, std::less<>> m_scripts;
    std::optional<PerEnd<PortDetails>> m_details; ///< Nothing while they are awaited.
    std::optional<news::ToolRan> m_partsPrinted;
};

/// What a tool that failed said, short and printable.
std::string complaintOf(const news::ToolRan& ran);

} // namespace lt
