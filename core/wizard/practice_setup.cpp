#include "wizard/practice_setup.h"

#include "casefile/amending.h"
#include "safety/concerns.h"

#include <random>

namespace lt {

PracticeSetup::PracticeSetup(Scenario scenario, std::uint64_t seed)
    : m_scenario(std::move(scenario)), m_seed(seed),
      m_rack(std::make_shared<PracticeRack>(m_scenario, seed, steadyNow()))
{
}

Result<PracticeSetup> PracticeSetup::start(std::string_view scenario, std::optional<std::uint64_t> seed)
{
    const std::uint64_t chosen = seed.value_or(std::random_device()());
    auto found = findScenario(scenario, chosen);
    if (!found)
        return failure(found.error());
    return PracticeSetup(std::move(*found), chosen);
}

Result<PracticeSetup> PracticeSetup::resume(const CaseRecord& record)
{
    auto setup = start(record.opening.practice->scenario, record.opening.practice->seed);
    if (!setup)
        return setup;
    for (const StepRecord& step : record.steps)
        if (step.done())
            setup->perform(step.step);
    SimulatedLink& link = setup->m_rack->link();
    if (const auto port = record.portOfUnit.find(record.fitted[Part::SwitchPort]);
        port != record.portOfUnit.end() && port->second != link.port()) {
        link.moveTo(port->second);
        link.plug();
    }
    setup->m_rack->advance(Seconds(5));
    // Nobody waits for a watch on the practice rack.
    if (const Trial* trial = record.openWatch()) {
        const Watch& watch = trial->watch;
        const Instant end = watch.until.value_or(watch.readAt);
        link.passWatch(watch.counters, end - watch.readAt);
        setup->m_rack->skipTo(end);
    }
    return setup;
}

event::Opened PracticeSetup::opening(const Settings& settings) const
{
    return {.target = {.host = "node02", .peer = "node01"},
            .kit = m_scenario.kit,
            .settings = settings,
            .practice = Practice{m_scenario.name, m_seed}};
}

Ticket PracticeSetup::ticket() const
{
    return {.drops = m_scenario.reportedDrops};
}

void PracticeSetup::perform(const Step& step)
{
    if (step.id == step_id::drainNode)
        m_rack->drain();
    if (step.id == step_id::wrongCable)
        m_rack->link().setWrongCableOut(false);
    if (!step.physical())
        return;
    SimulatedLink& link = m_rack->link();
    link.pull();
    // While the link is down the wizard can't name a port, and any free one will do.
    constexpr int firstFreePort = 5;
    for (const Unit unit : unitsOf(step))
        if (unit.part == Part::SwitchPort)
            link.moveTo(step.port.value_or(unit.original() ? SimulatedLink::homePort
                                                           : firstFreePort + unit.number - 1));
        else
            link.fit(unit);
    m_rack->advance(Seconds(8));
    link.plug();
}

} // namespace lt
