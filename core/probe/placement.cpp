#include "probe/placement.h"

#include <sched.h>
#include <sys/prctl.h>

namespace lt::probe {

protocol::CpuChoice cpuChoice(std::string bootId)
{
    protocol::CpuChoice choice{std::move(bootId)};
    const int current = ::sched_getcpu();
    cpu_set_t allowed;
    if (current < 0 || ::sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return choice;
    choice.cpus.push_back(current);
    for (int cpu = CPU_SETSIZE - 1; cpu >= 0 && choice.cpus.size() < 2; --cpu)
        if (cpu != current && CPU_ISSET(cpu, &allowed))
            choice.cpus.push_back(cpu);
    // The first CPU serves more than its share of interrupts and timers.
    if (current == 0)
        std::swap(choice.cpus.front(), choice.cpus.back());
    return choice;
}

Placement placementOf(const protocol::CpuChoice& own, const protocol::CpuChoice& other, bool leads)
{
    if (own.cpus.empty())
        return {};
    if (own.bootId != other.bootId || other.cpus.empty())
        return {.cpu = own.cpus.front()};
    for (const int leaders : (leads ? own : other).cpus)
        for (const int responders : (leads ? other : own).cpus)
            if (leaders != responders)
                return {.cpu = leads ? leaders : responders};
    return {.cpu = own.cpus.front(), .sharesCpu = true};
}

void settleOn(const Placement& placement)
{
    ::prctl(PR_SET_TIMERSLACK, 1UL);
    if (!placement.cpu)
        return;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(*placement.cpu, &only);
    ::sched_setaffinity(0, sizeof only, &only);
}

} // namespace lt::probe
