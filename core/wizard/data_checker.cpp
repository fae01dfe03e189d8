#include "wizard/data_checker.h"

#include "casefile/naming.h"
#include "casefile/tool_history.h"
#include "datacheck/mpi_check.h"

namespace lt {

void advanceDataCheck(Recorder& recorder, Rack& rack, ToolRuns& tools, bool due)
{
    const CaseRecord& record = recorder.record();
    if (dataCheckIsRunning(tools) || !dataCheckIsOwed(record) || !(due || lastRunOf(record, mpi_run::find)))
        return;
    // A link that has shown a fault is about to be unplugged, and is no place to start a job on.
    const bool across = due || lastRunOf(record, mpi_run::acrossLink);
    const Target& target = record.opening.target;
    auto next = advanceMpiCheck(
        target.host, across ? target.peer : "", [&](std::string_view id) -> std::optional<MpiOutput> {
            const auto* ran = lastRunOf(record, id);
            if (!ran)
                return std::nullopt;
            return MpiOutput{ran->value.status, ran->value.out, ran->value.err, ran->value.failure};
        });
    if (auto* result = std::get_if<DataCheck>(&next))
        return recorder.add(event::DataChecked{std::move(*result)});
    if (!recorder.inContact())
        return;
    auto& script = std::get<MpiScript>(next);
    tools.start(rack, {std::move(script.id), std::move(script.text), script.limit});
}

bool dataCheckIsRunning(const ToolRuns& tools)
{
    return tools.running(mpi_run::find) || tools.running(mpi_run::oneHost) ||
           tools.running(mpi_run::acrossLink);
}

bool dataCheckIsOwed(const CaseRecord& record)
{
    return record.opening.settings.mpiCheck && !record.dataCheck && !record.verdict &&
           !betweenSwitches(record);
}

bool duringDataCheck(const CaseRecord& record, Instant at)
{
    const auto* first = lastRunOf(record, mpi_run::find);
    if (!first || at < first->at)
        return false;
    const auto* last = lastRunOf(record, mpi_run::acrossLink);
    last = last ? last : lastRunOf(record, mpi_run::oneHost);
    // A second of latency is stamped with its end.
    return !record.dataCheck || at <= (last ? last : first)->at + Seconds(1);
}

} // namespace lt
