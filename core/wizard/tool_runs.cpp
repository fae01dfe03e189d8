#include "wizard/tool_runs.h"

#include "base/text.h"
#include "casefile/port_details.h"
#include "casefile/tool_values.h"
#include "wizard/inspection.h"
#include <utility>

namespace lt {

void ToolRuns::start(Rack& rack, ToolRequest request)
{
    if (m_scripts.emplace(request.id, request.script).second)
        rack.runTool(std::move(request));
}

bool ToolRuns::finish(Recorder& recorder, const news::ToolRan& ran)
{
    const auto started = m_scripts.extract(ran.id);
    if (!started)
        return false;
    auto run = withParsedValues({ran.id, started.mapped(), ran.status, ran.out, ran.err, ran.failure});
    if (run.parts)
        run.parts = withDetails(std::move(*run.parts), m_details);
    recorder.add(std::move(run));
    return true;
}

void ToolRuns::readParts(Rack& rack, const CaseRecord& record)
{
    if (running(part_query::toolId))
        return;
    m_awaitsDetails = true;
    if (!rack.inspect())
        takeDetails(rack, record, {});
}

void ToolRuns::takeDetails(Rack& rack, const CaseRecord& record, const PerEnd<PortDetails>& details)
{
    if (!std::exchange(m_awaitsDetails, false))
        return;
    m_details = details;
    const auto isKnown = [&](End end) { return !details[end].module.serial.empty(); };
    start(rack, inspectionRequest(record, {{isKnown(End::Near), isKnown(End::Far)}}));
}

std::string complaintOf(const news::ToolRan& ran)
{
    constexpr std::size_t longest = 200;
    return printable(trimmed(ran.status ? ran.err : ran.failure).substr(0, longest));
}

} // namespace lt
