#include "support/scripted_technician.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace lt::test {

IbsimTechnician::IbsimTechnician(const IbsimLab& lab, std::vector<Fault> faults, Link link)
    : m_lab(lab), m_faults(std::move(faults)), m_link(std::move(link))
{
    applyWidth();
    m_injector = std::thread([this] {
        for (; !m_done; std::this_thread::sleep_for(Milliseconds(300))) {
            const std::lock_guard lock(m_mutex);
            for (const Fault& fault : m_faults)
                for (const End end : present(fault) ? fault.ends : std::vector<End>())
                    addErrors(end, 7);
        }
    });
}

IbsimTechnician::~IbsimTechnician()
{
    m_done = true;
    m_injector.join();
}

bool IbsimTechnician::present(const Fault& fault) const
{
    return fault.unit ? m_fitted[fault.unit->part] == fault.unit->number : !m_handled;
}

void IbsimTechnician::addErrors(End end, int count)
{
    const std::string port =
        end == End::Near ? m_link.nearPort : fmt::format(R"("{}"[{}])", m_link.farSwitch, m_link.farPort);
    // Straight into the console's pipe: awaiting each reply would cost a shell, several times a second.
    std::fstream(m_lab.dir() / "console") << fmt::format(
        "PerformanceSet {} PortCounters.SymbolErrorCounter={}\n", port, m_errors[port] += count);
}

void IbsimTechnician::applyWidth()
{
    const auto narrows = [](const Fault& fault) { return fault.stuckAtOneLane; };
    if (std::none_of(m_faults.begin(), m_faults.end(), narrows))
        return;
    const bool narrow = std::any_of(m_faults.begin(), m_faults.end(),
                                    [&](const Fault& fault) { return narrows(fault) && present(fault); });
    m_lab.setWidthOfNode02(narrow ? 1 : 4, m_link.farPort);
}

void IbsimTechnician::perform(const Step& step)
{
    if (!step.physical())
        return;
    const std::lock_guard lock(m_mutex);
    m_lab.console({"Unlink " + m_link.nearPort});
    std::this_thread::sleep_for(Milliseconds(700));
    m_handled = true;
    if (step.unit)
        m_fitted[step.unit->part] = step.unit->number;
    m_link.farPort = step.port.value_or(m_link.farPort);
    for (const End end : valuesOf<End>())
        addErrors(end, 40);
    m_lab.console({fmt::format(R"(Link {} "{}"[{}])", m_link.nearPort, m_link.farSwitch, m_link.farPort)});
    applyWidth();
}

Setup IbsimTechnician::fitted() const
{
    const std::lock_guard lock(m_mutex);
    return m_fitted;
}

int IbsimTechnician::port() const
{
    const std::lock_guard lock(m_mutex);
    return m_link.farPort;
}

} // namespace lt::test
