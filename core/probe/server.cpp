#include "probe/server.h"

#include "base/files.h"
#include "base/overloaded.h"
#include "probe/host_evidence.h"
#include "probe/network.h"
#include "probe/subnet_sweep.h"
#include "probe/traffic.h"
#include "probe/watcher.h"
#include "probe/witness.h"
#include "protocol/codec.h"
#include "protocol/lines.h"

#include "probe/capture.h"
#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <poll.h>
#include <sys/ioctl.h>
#include <thread>
#include <unistd.h>

namespace lt::probe {
namespace {

class Server {
public:
    explicit Server(const Lifetime& lifetime) : m_lifetime(lifetime) {}

    Result<> run(Milliseconds samplePeriod)
    {
        const auto endAt = Clock::now() + m_lifetime.atMost;
        noteHeartbeat();
        m_send(protocol::Hello{.release = LINKTRIAGE_VERSION});
        const std::jthread standIn([this](const std::stop_token& stop) { answerWhileBusy(stop); });
        for (auto sampleAt = Clock::now();;) {
            const auto listenedAt = Clock::now();
            m_turnBegunAt = listenedAt;
            const auto open = listenUntil(m_sweep ? listenedAt : sampleAt);
            if (!open)
                return failure(open.error());
            if (!*open)
                return {};
            if (m_outputClosed)
                return failure("The output was closed.", "");
            if (listenedAt > m_heartbeatAt.load() + m_lifetime.withoutHeartbeat)
                return failure("No heartbeat came for " + durationText(m_lifetime.withoutHeartbeat) + ".",
                               "");
            if (Clock::now() > endAt)
                return failure("The time limit of " + durationText(m_lifetime.atMost) + " is up.", "");
            // A sweep has the management ports to itself.
            if (m_sweep) {
                if (m_sweep->advance())
                    m_sweep.reset();
            } else if (Clock::now() >= sampleAt) {
                sample();
                sampleAt = std::max(sampleAt + samplePeriod, Clock::now());
            }
        }
    }

private:
    /// A slow switch can hold up one turn of the loop for longer than the desktop bears silence.
    void answerWhileBusy(const std::stop_token& stop)
    {
        constexpr Seconds usualTurn(2);
        constexpr Seconds longestTurn(20);
        std::mutex mutex;
        std::unique_lock lock(mutex);
        for (std::condition_variable_any never; !stop.stop_requested();) {
            never.wait_for(lock, stop, Seconds(1), [] { return false; });
            if (const auto busy = Clock::now() - m_turnBegunAt.load(); busy > usualTurn && busy < longestTurn)
                send(protocol::Alive());
        }
    }

    void send(const protocol::Reply& reply)
    {
        const auto line = protocol::encode(reply);
        const std::lock_guard lock(m_outputMutex);
        // A pipe with room takes PIPE_BUF bytes without blocking.
        for (std::size_t sent = 0; sent < line.size() && !m_outputClosed; sent += PIPE_BUF)
            if (!awaitRoom() || !writeAll(STDOUT_FILENO, std::string_view(line).substr(sent, PIPE_BUF)))
                m_outputClosed = true;
    }

    /// False where nobody reads, and no heartbeat comes either. Input isn't read meanwhile, but is seen to
    /// grow.
    bool awaitRoom() const
    {
        Clock::time_point heardAt = m_heartbeatAt;
        int unread = 0;
        for (pollfd output{STDOUT_FILENO, POLLOUT}; ::poll(&output, 1, 250) <= 0;) {
            const int before = unread;
            if (::ioctl(STDIN_FILENO, FIONREAD, &unread) == 0 && unread != before)
                heardAt = Clock::now();
            if (Clock::now() > heardAt + m_lifetime.withoutHeartbeat)
                return false;
        }
        return true;
    }

    void noteHeartbeat()
    {
        m_heartbeatAt = Clock::now();
        // Ends a probe that is stuck in a driver, and so can't notice the silence itself.
        ::alarm(static_cast<unsigned>((m_lifetime.withoutHeartbeat + Seconds(60)).count()));
    }

    /// Handles one piece of input. False at its end.
    Result<bool> listenUntil(Clock::time_point deadline)
    {
        const auto left = std::chrono::ceil<Milliseconds>(deadline - Clock::now()).count();
        pollfd input{STDIN_FILENO, POLLIN};
        if (::poll(&input, 1, std::max(0, static_cast<int>(left))) <= 0)
            return true;
        std::array<char, 16384> block{};
        const auto got = ::read(STDIN_FILENO, block.data(), block.size());
        if (got <= 0)
            return got < 0 && errno == EINTR;
        const auto lines = m_lines.feed({block.data(), static_cast<std::size_t>(got)});
        if (!lines)
            return failure(lines.error());
        for (const auto& line : *lines) {
            const auto request = protocol::decodeRequest(line);
            if (!request)
                return badInput(request.error().cause, request.error().remedy);
            if (const auto& known = *request)
                handle(*known);
        }
        return true;
    }

    void handle(const protocol::Request& request)
    {
        std::visit(
            Overloaded{
                [this](const protocol::Heartbeat&) {
                    noteHeartbeat();
                    m_send(protocol::Alive());
                },
                [this](const protocol::ListPorts& list) { listPorts(list); },
                [this](const protocol::Watch& watch) {
                    m_watcher.reset();
                    if (watch.port)
                        m_watcher.emplace(watch.id, *watch.port, m_ports, switchPortNamed(*watch.port),
                                          m_send);
                },
                [this](const protocol::ReadFarEnd& read) {
                    if (m_watcher)
                        m_watcher->setReadFarEnd(read.on);
                },
                [this](const protocol::Witness& witness) {
                    m_witness.reset();
                    if (witness.target)
                        m_witness.emplace(*witness.target, witness.guard, m_ports, m_send);
                },
                [this](const protocol::OpenTraffic& open) {
                    const auto* port = m_ports.find(open.port);
                    m_traffic.emplace(open, port ? &port->sysfs() : nullptr, m_ports.bootId(), m_send);
                },
                [this](const protocol::OpenSocket& open) {
                    m_traffic.emplace(open, m_ports.bootId(), m_send);
                },
                [this](const protocol::StartTraffic& start) {
                    if (m_traffic)
                        m_traffic->start(start);
                },
                [this](const protocol::StopTraffic&) { m_traffic.reset(); },
                [this](const protocol::SweepSubnet& sweep) { m_sweep.emplace(sweep, m_ports, m_send); },
                [this](const protocol::Inspect& inspect) {
                    m_send(protocol::Inspected{inspect.id, inspectEnds()});
                },
                [this](const protocol::Capture&) {
                    capture("/sys", m_watcher ? m_ports.find(m_watcher->port()) : nullptr, m_send);
                },
            },
            request);
    }

    void listPorts(const protocol::ListPorts& request)
    {
        m_sweep.reset();
        m_ports.refresh();
        protocol::Ports list{.bootId = m_ports.bootId(), .inspects = true, .leftOut = m_ports.leftOut()};
        for (auto& port : m_ports.all())
            list.ports.push_back(port.listing(request.brief));
        if (namesNothingHere(request.device))
            m_switchPorts = findSwitchPorts(m_ports, request.device);
        for (auto& port : m_switchPorts)
            list.ports.push_back(port.listing(request.brief));
        if (!request.brief)
            list.addresses = ipAddresses();
        m_send(list);
    }

    PerEnd<PortDetails> inspectEnds()
    {
        if (m_sweep)
            return {};
        auto ends = m_watcher ? m_watcher->inspect() : PerEnd<PortDetails>();
        if (m_witness && ends[End::Far] == PortDetails())
            ends[End::Far] = m_witness->inspect();
        return ends;
    }

    bool namesNothingHere(const std::string& device)
    {
        const auto interfaces = entriesOf("/sys/class/net");
        return !device.empty() && std::count(interfaces.begin(), interfaces.end(), device) == 0 &&
               std::none_of(m_ports.all().begin(), m_ports.all().end(), [&](const LocalPort& port) {
                   return port.endpoint().device == device || port.endpoint().guid == device;
               });
    }

    std::optional<RemotePort> switchPortNamed(const protocol::PortName& name) const
    {
        const auto found = std::find_if(m_switchPorts.begin(), m_switchPorts.end(),
                                        [&](const RemotePort& port) { return port.name() == name; });
        return found == m_switchPorts.end() ? std::nullopt : std::optional(*found);
    }

    void sample()
    {
        if (m_watcher)
            m_watcher->sample();
        if (m_witness)
            m_witness->sample(m_watcher ? std::optional(m_watcher->port()) : std::nullopt);
    }

    Lifetime m_lifetime;
    std::atomic<Clock::time_point> m_heartbeatAt{Clock::time_point()};
    std::atomic<Clock::time_point> m_turnBegunAt{Clock::now()};
    protocol::LineSplitter m_lines;
    std::mutex m_outputMutex;
    std::atomic<bool> m_outputClosed = false;
    Send m_send = [this](const protocol::Reply& reply) { send(reply); };

    LocalPorts m_ports{"/sys", textAt("/proc/sys/kernel/random/boot_id")};
    std::vector<RemotePort> m_switchPorts;
    std::optional<Watcher> m_watcher;
    std::optional<Witness> m_witness;
    std::optional<Traffic> m_traffic;
    std::optional<SubnetSweep> m_sweep;
};

} // namespace

Result<> serve(const Lifetime& lifetime, Milliseconds samplePeriod)
{
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGALRM, SIG_DFL);
    countSuspensions();
    return Server(lifetime).run(samplePeriod);
}

} // namespace lt::probe
