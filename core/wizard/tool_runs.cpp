#include "wizard/tool_runs.h"

#include "base/text.h"
#include "casefile/port_details.h"
#include "casefile/tool_values.h"
#include "link/part_query.h"
#include <utility>

namespace lt {

void ToolRuns::start(Rack& rack, ToolRequest request)
{
    if (!m_scripts.emplace(request.id, request.script).second)
        return;
    if (request.id == part_query::toolId)
        m_details = rack.inspect() ? std::nullopt : std::optional(PerEnd<PortDetails>());
    rack.runTool(std::move(request));
}

bool ToolRuns::finish(Recorder& recorder, const news::ToolRan& ran)
{
    if (!running(ran.id))
        return false;
    if (ran.id == part_query::toolId && !m_details) {
        m_partsPrinted = ran;
        return true;
    }
    auto run = withParsedValues(
        {ran.id, m_scripts.extract(ran.id).mapped(), ran.status, ran.out, ran.err, ran.failure});
    if (run.parts)
        run.parts = withDetails(std::move(*run.parts), *m_details);
    recorder.add(std::move(run));
    return true;
}

void ToolRuns::takeDetails(Recorder& recorder, const PerEnd<PortDetails>& details)
{
    m_details = m_details.value_or(details);
    if (const auto printed = std::exchange(m_partsPrinted, std::nullopt))
        finish(recorder, *printed);
}

std::string complaintOf(const news::ToolRan& ran)
{
    constexpr std::size_t longest = 200;
    return printable(trimmed(ran.status ? ran.err : ran.failure).substr(0, longest));
}

} // namespace lt
