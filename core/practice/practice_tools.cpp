#include "practice/practice_tools.h"

#include "base/i18n.h"
#include "datacheck/mpi_check.h"
#include "link/part_query.h"
#include "practice/part_answers.h"
#include <fmt/core.h>

namespace lt {

news::ToolRan practiceToolRun(const std::string& id, Background background, const SimulatedLink& link)
{
    if (id == part_query::toolId)
        return {id, 0, partQueryOutput(link)};
    if (id.starts_with("history")) {
        std::string printed = fmt::format("uptime {}\n", Seconds(SimulatedLink::uptime).count());
        for (const int seconds : link.earlierDrops())
            printed += fmt::format("[{}.000000] mlx5_core 0000:3b:00.0 mlx5_0: Port: 1 Link DOWN\n", seconds);
        return {id, 0, printed};
    }
    const bool buggy = background == Background::Software;
    if (id == mpi_run::find)
        return {id, 0, buggy ? "mpirun (Open MPI) 1.8.3\n" : "mpirun (Open MPI) 4.1.4\n"};
    if (id == mpi_run::oneHost || id == mpi_run::acrossLink)
        return {id, 0, buggy ? "linktriage-mpi-check wrong 3 1024 8\n" : "linktriage-mpi-check right 100\n"};
    return {.id = id, .failure = i18n("The practice rack has no such tool.")};
}

std::string practiceNodeUse(bool busy, std::optional<Instant> drainedAt, Instant now)
{
    if (!busy)
        return "slurm node02\nstate drained|none\nend\n";
    const bool running = !drainedAt || now < *drainedAt + std::chrono::minutes(1);
    return std::string("slurm node02\nstate ") +
           (!drainedAt ? "allocated"
            : running  ? "draining"
                       : "drained") +
           (running ? "|none\njob 4711|chemistry|N/A" : "|none") + "\nmount lustre /scratch\nend\n";
}

} // namespace lt
