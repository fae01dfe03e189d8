#include "wizard/tool_runs.h"

#include "base/text.h"
#include "casefile/tool_values.h"

namespace lt {

void ToolRuns::start(Rack& rack, ToolRequest request)
{
    if (m_scripts.emplace(request.id, request.script).second)
        rack.runTool(std::move(request));
}

bool ToolRuns::finish(Recorder& recorder, const news::ToolRan& ran)
{
    const auto started = m_scripts.extract(ran.id);
    if (started)
        recorder.add(withParsedValues({ran.id, started.mapped(), ran.status, ran.out, ran.err, ran.failure}));
    return !started.empty();
}

std::string complaintOf(const news::ToolRan& ran)
{
    constexpr std::size_t longest = 200;
    return printable(trimmed(ran.status ? ran.err : ran.failure).substr(0, longest));
}

} // namespace lt
