#include "base/i18n.h"
#include "base/numbers.h"
#include "base/random_digits.h"
#include "nodetools/sources.h"

#include <fmt/core.h>

namespace lt::tools {
namespace {

using formats::PortReport;

/// More in one sample than a mapper's probes account for.
constexpr std::uint64_t leastLoopbackPackets = 200;
constexpr std::size_t mostMyrinetPorts = 16;
constexpr std::string_view badCrc = "bad_crc";

int boardNumberOf(const Endpoint& port)
{
    return numberIn<int>(port.device.substr(port.device.find_last_not_of("0123456789") + 1)).value_or(0);
}

class MyrinetSource final : public Source {
public:
    MyrinetSource(const Machines& machines, Endpoint port)
        : m_host(machines.host()), m_port(std::move(port)), m_board(boardNumberOf(m_port)),
          m_commands(m_port.device.starts_with("mx") ? machines.commands.mx : machines.commands.gm),
          m_gm1Remap(machines.commands.gm1Remap)
    {
    }

    Sample read(const ReadOptions& options) override
    {
        const auto said = m_host.run({line(m_commands.info), line(m_commands.counters)});
        m_gm1 = m_gm1 || said[0].text.find("GM build ID is \"1.") != std::string::npos;
        Sample sample{{.fabric = Fabric::Myrinet, .remapCommand = m_gm1 ? m_gm1Remap : ""}};
        LinkDescription& description = sample.description;
        Readings counters;
        for (const PortReport& report : formats::parse(said[1].text).ports)
            if (isOurPort(report))
                counters = formats::evidenceIn(report);
        // GM doesn't tell the link's state: a board that answers counts as up, and traffic has to prove it.
        if (countsErrors(counters))
            description.link.state = PortState::Active;
        for (const PortReport& report : formats::parse(said[0].text).ports) {
            if (boardNumberOf(report.endpoint) != m_board || !isOurPort(report))
                continue;
            m_port.identity = report.endpoint.identity;
            if (report.link.state != PortState::Unknown)
                description.link.state = report.link.state;
        }
        description.nearEnd = m_port;

        const std::string origin = originOf(m_port, m_port.identity.serial + " " + m_host.boot());
        sample.observations.push_back({End::Near, origin, counters});
        if (options.traffic && description.link.state == PortState::Active)
            runLoopback(sample, counters, origin);
        else
            m_host.stopRunning();
        description.abilities = abilities(countsErrors(counters), said[1]);
        return sample;
    }

private:
    std::string line(std::string_view command) const
    {
        return fmt::format("board={} later_board={}; {}", m_board, m_board > 0 ? "yes" : "", command);
    }

    bool isOurPort(const PortReport& report) const
    {
        return std::max(1, report.endpoint.port) == m_port.port;
    }

    void runLoopback(Sample& sample, const Readings& counters, const std::string& origin)
    {
        if (const auto ended = m_host.keepRunning(line(m_commands.loopback)))
            m_loopbackStatus = ended;
        const bool flows = m_proof.confirm(counters, leastLoopbackPackets);
        if (flows)
            sample.latency.emplace();

        // A clean loop clears the way out too. Of a bad CRC, nothing tells which way it came.
        const auto found = counters.find(badCrc);
        const Reading now = found == counters.end() ? Reading() : found->second;
        const bool clean = riseBetween(std::exchange(m_badCrc, now), now) == Rise{0, true};
        const Reading outbound = flows && clean ? Reading{0} : Reading();
        sample.observations.push_back(
            {End::Far, origin + " loopback " + m_run, {{std::string(badCrc), outbound}}});
    }

    std::vector<Ability> abilities(bool counts, const Printed& counted) const
    {
        const bool loops = counts && !m_proof.neverFlows();
        std::string noPackets = i18n("The port's counters show no packets of the loopback test.");
        if (m_loopbackStatus > 0)
            noPackets += " " + i18n("It ended with status %1.", *m_loopbackStatus);
        return {
            {Measure::NearCounters, counts,
             counts ? i18n("Bad CRCs are read with the node's Myrinet tools about once a second.")
                    : complaintOf(i18n("The counters' command"), counted)},
            {Measure::FarCounters, loops,
             loops
                 ? i18n(
                       "The switch isn't read, but the loopback test crosses the link both ways, and packets "
                       "damaged either way are counted at the node.")
                 : i18n("The switch can't be read, and without the loopback test nothing checks the way to "
                        "it.")},
            {Measure::Witness, false, i18n("A Myrinet switch can't be read.")},
            {Measure::Traffic, loops,
             loops ? i18n("The loopback test, through the switch and back. It isn't timed.")
                   : noPackets + " " +
                         i18n("Check the cable and the mapper, and try it by hand (commands.json can change "
                              "it): %1",
                              line(m_commands.loopback))}};
    }

    Shell& m_host;
    Endpoint m_port;
    int m_board;
    MyrinetCommands m_commands;
    std::string m_gm1Remap;
    bool m_gm1 = false;
    std::string m_run = randomDigits(8); ///< The way out is known only while this source loops back.
    TrafficProof m_proof;
    Reading m_badCrc;
    std::optional<int> m_loopbackStatus;
};

} // namespace

std::unique_ptr<Source> openMyrinet(Machines& machines, const Port& port)
{
    if (port.summary.fabric != Fabric::Myrinet)
        return nullptr;
    return std::make_unique<MyrinetSource>(machines, port.summary.endpoint);
}

std::vector<Port> findMyrinetPorts(const Machines& machines)
{
    const auto said = machines.host().run({machines.commands.mx.info, machines.commands.gm.info});
    std::vector<Port> ports;
    for (const bool mx : {true, false}) {
        for (const PortReport& report : formats::parse(said[mx ? 0 : 1].text).ports) {
            const Endpoint port{.node = machines.host().name(),
                                .device =
                                    fmt::format("{}{}", mx ? "mx" : "gm", boardNumberOf(report.endpoint)),
                                .port = std::max(1, report.endpoint.port)};
            if (ports.size() < mostMyrinetPorts)
                ports.push_back({{port, Fabric::Myrinet}});
        }
    }
    return ports;
}

} // namespace lt::tools
