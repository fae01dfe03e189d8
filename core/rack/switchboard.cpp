#include "rack/switchboard.h"

#include "base/i18n.h"
#include "base/text.h"

#include <algorithm>

namespace lt {
namespace {

std::string whatSudoWouldAdd(const std::vector<PortSummary>& ports)
{
    const bool switchUnread = std::any_of(ports.begin(), ports.end(), [](const PortSummary& port) {
        return (port.fabric == Fabric::InfiniBand || port.fabric == Fabric::OmniPath) && !port.link.farEnd;
    });
    return switchUnread ? i18n("With sudo, the switch's end of the link, its free ports, and the parts' "
                               "serial numbers and light levels could be read too.")
                        : i18n("With sudo, the parts' serial numbers and light levels could be read too.");
}

} // namespace

Switchboard::Switchboard(NodeAccess given)
    : access(std::move(given)), coordinator(outbox, {{access.host, access.peer}})
{
    machines[Role::Host].name = access.host;
    machines[Role::Peer].name = access.peer;
    machines[Role::Switch].name = splitAt(access.linuxSwitch, ':').first;
    if (!access.useProbe)
        whyNoProbe = i18n("The probe was turned off.");
}

void Switchboard::passOn()
{
    for (News& item : std::exchange(outbox.news, {})) {
        if (auto* found = std::get_if<news::PortsFound>(&item.what))
            probePorts = std::move(found->ports);
        else if (!toolWatch || std::holds_alternative<news::Failed>(item.what))
            m_news.push_back(std::move(item));
    }
    const EnumMap<Role, bool> forProbe{
        {!outbox.requests[Side::Host].empty(), !outbox.requests[Side::Peer].empty(), false}};
    for (const Role role : valuesOf<Role>())
        if (stopping() || forProbe[role])
            machines[role].waker.wake();
    m_changed.notify_all();
}

void Switchboard::tell(decltype(News::what) what)
{
    if (!stopping())
        m_news.push_back({outbox.now, std::move(what)});
}

std::vector<News> Switchboard::poll()
{
    const std::lock_guard lock(m_mutex);
    return std::exchange(m_news, {});
}

void Switchboard::announce(std::vector<PortSummary> toolPorts, bool unprivileged)
{
    news::PortsFound found{probePorts.value_or(std::vector<PortSummary>())};
    found.ports.insert(found.ports.end(), toolPorts.begin(), toolPorts.end());
    m_toolPorts = std::move(toolPorts);
    if (found.ports.empty()) {
        auto cause =
            i18n("%1 has no InfiniBand, Omni-Path, Ethernet or Myrinet port that can be read.", access.host);
        if (whyNoProbe && !whyNoProbe->empty())
            cause += " " + *whyNoProbe;
        return coordinator.fail({cause, i18n("Check that it is the right node, and that the adapter's driver "
                                             "is loaded (lspci, ibstat).")});
    }
    if (unprivileged)
        found.sudoWouldAdd = whatSudoWouldAdd(found.ports);
    tell(std::move(found));
    if (auto early = std::exchange(m_earlyWatch, std::nullopt))
        watch(std::move(*early));
}

void Switchboard::watch(WatchRequest request)
{
    if (!m_toolPorts) {
        m_earlyWatch = std::move(request);
        return;
    }
    const bool byTools = std::any_of(m_toolPorts->begin(), m_toolPorts->end(), [&](const PortSummary& port) {
        return port.endpoint.device == request.device && port.endpoint.port == request.port;
    });
    ++watchCount;
    toolWatch = byTools ? std::optional(request) : std::nullopt;
    setTraffic(trafficWanted);
    if (!byTools && probePorts)
        coordinator.watch(std::move(request));
    else if (!byTools)
        coordinator.fail(noSuchPortProblem(access.host, request));
}

void Switchboard::setTraffic(bool on)
{
    trafficWanted = on;
    coordinator.setTraffic(on && !toolWatch);
}

std::optional<std::string> Switchboard::askUser(news::LoginQuestion question)
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return stopping() || m_question == Question::None; });
    if (stopping())
        return std::nullopt;
    m_question = Question::Open;
    outbox.now = steadyNow();
    tell(std::move(question));
    m_changed.wait(lock, [this] { return stopping() || m_question == Question::Answered; });
    m_question = Question::None;
    m_changed.notify_all();
    return std::exchange(m_answer, std::nullopt);
}

void Switchboard::answerLogin(std::optional<std::string> answer)
{
    update([&] {
        if (m_question == Question::Open) {
            m_answer = std::move(answer);
            m_question = Question::Answered;
        }
    });
}

void Switchboard::close()
{
    update([this] { m_closing = true; });
}

void Switchboard::cutOff()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, Seconds(2), [this] { return busyWorkers == 0; });
    cancellation.cancel();
}

} // namespace lt
